// Gives a function whose loops call vector mathematics a second version for AVX2, chosen when the program runs.
//
// glibc's functions for 256-bit vectors are over twice as fast as those for the x86-64 baseline, and few functions
// have such loops, so the copies cost little. The copy does not fuse multiplications, which would change its results.

#include "wide_vectors.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

/// Whether a loop calls a function of the vector library, and nothing that would keep it from vectorizing.
static bool calls_only_mathematics(const Loop &loop, const TargetLibraryInfo &library) {
  bool found = false;
  for (const BasicBlock *block : loop.blocks())
    for (const Instruction &instruction : *block)
      if (auto *call = dyn_cast<CallBase>(&instruction)) {
        const Function *callee = call->getCalledFunction();
        if (callee && library.isFunctionVectorizable(callee->getName()))
          found = true;
        else if (!callee || !callee->isIntrinsic())
          return false;
      }
  return found && loop.getExitingBlock();
}

static bool would_gain(Function &function, FunctionAnalysisManager &analyses) {
  auto is_unusual = [](const Argument &argument) { return argument.hasByValAttr() || argument.hasNestAttr(); };
  if (function.isDeclaration() || function.isVarArg() || function.hasOptSize() || any_of(function.args(), is_unusual))
    return false;
  auto &target = analyses.getResult<TargetIRAnalysis>(function);
  if (target.getRegisterBitWidth(TargetTransformInfo::RGK_FixedWidthVector).getFixedValue() != 128)
    return false;
  auto &library = analyses.getResult<TargetLibraryAnalysis>(function);
  return any_of(analyses.getResult<LoopAnalysis>(function).getLoopsInPreorder(),
                [&](const Loop *loop) { return loop->isInnermost() && calls_only_mathematics(*loop, library); });
}

/// Reads the processor's features where libgcc and compiler-rt put them before `main` runs.
static Value *has_avx2(IRBuilder<> &builder, Module &module) {
  const unsigned FEATURES_WORD = 3, AVX2 = 1 << 10;
  Type *word = builder.getInt32Ty();
  GlobalVariable *model = module.getOrInsertGlobal("__cpu_model", ArrayType::get(word, FEATURES_WORD + 1));
  model->setDSOLocal(true);
  Value *features = builder.CreateLoad(word, builder.CreateConstInBoundsGEP1_32(word, model, FEATURES_WORD));
  return builder.CreateIsNotNull(builder.CreateAnd(features, AVX2));
}

static void add_version(Function &function) {
  ValueToValueMapTy originals;
  Function *wide = CloneFunction(&function, originals);
  wide->setName(function.getName() + ".avx2");
  wide->setVisibility(GlobalValue::DefaultVisibility);
  wide->setLinkage(GlobalValue::InternalLinkage);
  wide->setComdat(function.getComdat());
  StringRef features = function.getFnAttribute("target-features").getValueAsString();
  wide->addFnAttr("target-features", (features + (features.empty() ? "" : ",") + "+avx2").str());

  BasicBlock &entry = function.getEntryBlock();
  BasicBlock *narrow = entry.splitBasicBlock(entry.getFirstNonPHIOrDbgOrAlloca());
  BasicBlock *forward = BasicBlock::Create(function.getContext(), "", &function, narrow);
  entry.getTerminator()->eraseFromParent();
  IRBuilder<> builder(&entry);
  if (DISubprogram *subprogram = function.getSubprogram())
    builder.SetCurrentDebugLocation(DILocation::get(function.getContext(), 0, 0, subprogram));
  builder.CreateCondBr(has_avx2(builder, *function.getParent()), forward, narrow);

  builder.SetInsertPoint(forward);
  CallInst *call = builder.CreateCall(wide, SmallVector<Value *>(make_pointer_range(function.args())));
  call->setCallingConv(wide->getCallingConv());
  call->setAttributes(wide->getAttributes().removeFnAttributes(function.getContext()));
  call->setTailCallKind(CallInst::TCK_MustTail);
  if (call->getType()->isVoidTy())
    builder.CreateRetVoid();
  else
    builder.CreateRet(call);
}

PreservedAnalyses WideVectorsPass::run(Module &module, ModuleAnalysisManager &modules) {
  auto &analyses = modules.getResult<FunctionAnalysisManagerModuleProxy>(module).getManager();
  SmallVector<Function *> chosen;
  for (Function &function : module)
    if (would_gain(function, analyses))
      chosen.push_back(&function);
  for (Function *function : chosen)
    add_version(*function);
  return chosen.empty() ? PreservedAnalyses::all() : PreservedAnalyses::none();
}
