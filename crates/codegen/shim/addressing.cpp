#include "addressing.h"
#include "around_pass.h"

#include "llvm/Transforms/Scalar/LoopPassManager.h"
#include "llvm/Transforms/Scalar/LoopStrengthReduce.h"
#include "llvm/Transforms/Utils/CanonicalizeFreezeInLoops.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Vectorize/LoopVectorize.h"

using namespace llvm;

static const char VECTORIZED[] = "llvm.loop.isvectorized", REMAINDER[] = "rflang.loop.remainder";

void mark_remainders(PassInstrumentationCallbacks &callbacks, FunctionAnalysisManager &analyses) {
  auto headers = std::make_shared<SmallVector<WeakVH>>();
  auto before = [headers, &analyses](Function &function) {
    for (Loop *loop : analyses.getResult<LoopAnalysis>(function).getLoopsInPreorder())
      if (loop->isInnermost() && !getBooleanLoopAttribute(loop, VECTORIZED))
        headers->push_back(loop->getHeader());
  };
  auto after = [headers, &analyses](Function &function) {
    for (Value *header : *headers)
      if (Loop *loop =
              header ? analyses.getResult<LoopAnalysis>(function).getLoopFor(cast<BasicBlock>(header)) : nullptr;
          loop && loop->getHeader() == header && getBooleanLoopAttribute(loop, VECTORIZED))
        addStringMetadataToLoop(loop, REMAINDER, 1);
    headers->clear();
  };
  run_around<LoopVectorizePass>(callbacks, before, after);
}

/// Such a remainder is also the whole loop for every stride but one.
static bool has_unknown_stride(const Loop &loop) {
  auto scales = [&](Instruction &it) {
    return it.getOpcode() == Instruction::Mul && !isa<Constant>(it.getOperand(1)) &&
           !loop.hasLoopInvariantOperands(&it);
  };
  return any_of(loop.blocks(), [&](BasicBlock *block) { return any_of(*block, scales); });
}

bool is_remainder(const Loop &loop) { return getBooleanLoopAttribute(&loop, REMAINDER) && !has_unknown_stride(loop); }

namespace {

struct ReduceStrengthPass : PassInfoMixin<ReduceStrengthPass> {
  PreservedAnalyses run(Loop &loop, LoopAnalysisManager &analyses, LoopStandardAnalysisResults &results,
                        LPMUpdater &updater) {
    if (!loop.isInnermost() || is_remainder(loop))
      return PreservedAnalyses::all();
    PreservedAnalyses preserved = CanonicalizeFreezeInLoopsPass().run(loop, analyses, results, updater);
    preserved.intersect(LoopStrengthReducePass().run(loop, analyses, results, updater));
    return preserved;
  }
};

} // namespace

void reduce_strength(Module &module, TargetMachine &machine) {
  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager cycles;
  ModuleAnalysisManager modules;
  PassBuilder builder(&machine);
  builder.registerModuleAnalyses(modules);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, cycles, modules);
  auto pass = createFunctionToLoopPassAdaptor(ReduceStrengthPass());
  for (Function &function : module)
    if (!function.isDeclaration() && !function.hasOptNone()) {
      pass.run(function, functions);
      functions.clear(function, function.getName());
    }
}
