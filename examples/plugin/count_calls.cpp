// A pass plugin that prints how many calls each function still makes once it has been optimised.
// docs/plugins.md tells how to build and use it.

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"

using namespace llvm;

namespace {

struct CountCalls : PassInfoMixin<CountCalls> {
  PreservedAnalyses run(Function &function, FunctionAnalysisManager &) {
    auto calls = count_if(instructions(function), [](const Instruction &instruction) {
      return isa<CallBase>(instruction) && !isa<IntrinsicInst>(instruction);
    });
    errs() << function.getName() << ": " << calls << " calls\n";
    return PreservedAnalyses::all();
  }
};

void registerCallbacks(PassBuilder &builder) {
  builder.registerOptimizerLastEPCallback([](ModulePassManager &passes, OptimizationLevel, ThinOrFullLTOPhase) {
    passes.addPass(createModuleToFunctionPassAdaptor(CountCalls()));
  });
}

} // namespace

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "count-calls", "1", registerCallbacks};
}
