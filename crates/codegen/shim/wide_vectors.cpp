// Gives a function that gains from it a version for AVX2 beside the one for the x86-64 baseline. The program picks one
// when it runs. Neither fuses multiplications, which would change the results.

#include "wide_vectors.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

/// The attribute by which a widened function names its copy.
static const char BASELINE[] = "rflang-baseline";
static const char FEATURES[] = "target-features";
/// A loop that is not nested repays the copying of a function only if it is this share of it.
static const unsigned LEAST_SHARE = 12;
/// So much arithmetic repays a version even without a loop: it is done in bundles, and with three operands.
static const unsigned LEAST_ARITHMETIC = 40;
/// A larger copy that is not vectorized gets the quick back end too, since few processors will ever run it.
static const unsigned LARGEST_POLISHED = 300;
/// A copy that calls vector mathematics is vectorized, unless it is so large that this would double the compile time.
static const unsigned LARGEST_VECTORIZED = 1000;

enum class Gain { None, Arithmetic, Mathematics };

/// The baseline has no instruction for these.
static bool is_rounding(const Instruction &instruction) {
  auto *call = dyn_cast<IntrinsicInst>(&instruction);
  return call && is_contained({Intrinsic::round, Intrinsic::trunc, Intrinsic::floor, Intrinsic::ceil, Intrinsic::rint,
                               Intrinsic::experimental_constrained_round, Intrinsic::experimental_constrained_trunc,
                               Intrinsic::experimental_constrained_floor, Intrinsic::experimental_constrained_ceil,
                               Intrinsic::experimental_constrained_rint},
                              call->getIntrinsicID());
}

/// Whether a function gains from AVX2 even if no loop of it is vectorized.
static bool gains_without_loops(Function &function) {
  auto is_arithmetic = [](Instruction &it) { return isa<BinaryOperator>(it) && isa<FPMathOperator>(it); };
  auto is_constrained = IsaPred<ConstrainedFPIntrinsic>;
  size_t arithmetic =
      count_if(instructions(function), [&](Instruction &it) { return is_arithmetic(it) || is_constrained(&it); });
  return any_of(instructions(function), is_rounding) ||
         (arithmetic >= LEAST_ARITHMETIC && arithmetic * LEAST_SHARE >= function.getInstructionCount());
}

static Gain gain_of(const Loop &loop, const TargetLibraryInfo &library) {
  if (!loop.isInnermost() || !loop.getExitingBlock() || hasDisableAllTransformsHint(&loop) ||
      hasVectorizeTransformation(&loop) == TM_SuppressedByUser)
    return Gain::None;
  Gain gain = Gain::None;
  for (const BasicBlock *block : loop.blocks())
    for (const Instruction &instruction : *block) {
      auto *call = dyn_cast<CallBase>(&instruction);
      const Function *callee = call ? call->getCalledFunction() : nullptr;
      if (callee && library.isFunctionVectorizable(callee->getName()))
        gain = Gain::Mathematics;
      else if (call && (!callee || !callee->isIntrinsic() || isa<MemIntrinsic>(call)))
        return Gain::None;
      else if (isa<LoadInst>(instruction) || isa<FPMathOperator>(instruction))
        gain = std::max(gain, Gain::Arithmetic);
    }
  return gain;
}

static Gain gain_of(Function &function, FunctionAnalysisManager &analyses) {
  if (function.isDeclaration() || function.isVarArg() || function.hasOptSize() || function.hasOptNone() ||
      function.getFnAttribute(FEATURES).getValueAsString().contains('-') ||
      any_of(function.args(), [](const Argument &argument) { return argument.hasByValAttr(); }))
    return Gain::None;
  auto &target = analyses.getResult<TargetIRAnalysis>(function);
  if (target.getRegisterBitWidth(TargetTransformInfo::RGK_FixedWidthVector).getFixedValue() != 128)
    return Gain::None;
  auto &library = analyses.getResult<TargetLibraryAnalysis>(function);
  size_t weight = 0;
  for (const Loop *loop : analyses.getResult<LoopAnalysis>(function).getLoopsInPreorder()) {
    Gain gain = gain_of(*loop, library);
    if (gain == Gain::Mathematics)
      return gain;
    if (gain == Gain::Arithmetic)
      for (const BasicBlock *block : loop->blocks())
        weight += block->size() * (loop->isOutermost() ? 1 : 4);
  }
  bool gains = weight * LEAST_SHARE >= function.getInstructionCount() || gains_without_loops(function);
  return gains ? Gain::Arithmetic : Gain::None;
}

static void make_local(Function &function) {
  function.setVisibility(GlobalValue::DefaultVisibility);
  function.setLinkage(GlobalValue::InternalLinkage);
}

PreservedAnalyses AvoidGathersPass::run(Module &module, ModuleAnalysisManager &modules) {
  auto &analyses = modules.getResult<FunctionAnalysisManagerModuleProxy>(module).getManager();
  for (Function &function : module) {
    StringRef features = function.getFnAttribute(FEATURES).getValueAsString();
    if (function.isDeclaration() || features.contains("prefer-no-"))
      continue;
    auto *lanes = FixedVectorType::get(Type::getDoubleTy(module.getContext()), 4);
    if (!analyses.getResult<TargetIRAnalysis>(function).isLegalMaskedGather(lanes, Align(8)))
      continue;
    function.addFnAttr(FEATURES,
                       (features + (features.empty() ? "" : ",") + "+prefer-no-gather,+prefer-no-scatter").str());
    analyses.clear(function, function.getName());
  }
  return PreservedAnalyses::none();
}

PreservedAnalyses WidenPass::run(Module &module, ModuleAnalysisManager &modules) {
  auto &analyses = modules.getResult<FunctionAnalysisManagerModuleProxy>(module).getManager();
  SmallVector<std::pair<Function *, Gain>> chosen;
  for (Function &function : module)
    if (Gain gain = gain_of(function, analyses); gain != Gain::None)
      chosen.emplace_back(&function, gain);
  for (auto [function, gain] : chosen) {
    ValueToValueMapTy originals;
    Function *baseline = CloneFunction(function, originals);
    baseline->setName(function->getName() + ".sse2");
    baseline->setComdat(function->getComdat());
    make_local(*baseline);
    bool keeps_vectors = gain == Gain::Mathematics && function->getInstructionCount() <= LARGEST_VECTORIZED;
    if (!keeps_vectors && !is_thorough) {
      baseline->removeFnAttr(Attribute::AlwaysInline);
      baseline->addFnAttr(Attribute::NoInline);
      baseline->addFnAttr(Attribute::OptimizeNone);
    }
    StringRef features = function->getFnAttribute(FEATURES).getValueAsString();
    function->addFnAttr(FEATURES, (features + (features.empty() ? "" : ",") + "+avx2").str());
    function->addFnAttr(BASELINE, baseline->getName());
    // The target's description of a function claims to outlast every change.
    analyses.clear(*function, function->getName());
  }
  return chosen.empty() ? PreservedAnalyses::all() : PreservedAnalyses::none();
}

/// Outside loops, a wide copy may as well be done in halves.
static bool needs_avx2(Function &function, const LoopInfo &loops) {
  auto is_wide = [](const Value *value) {
    return value->getType()->isVectorTy() && value->getType()->getPrimitiveSizeInBits() > 128;
  };
  for (BasicBlock &block : function)
    for (Instruction &instruction : block)
      if ((is_wide(&instruction) || any_of(instruction.operand_values(), is_wide)) &&
          (loops.getLoopFor(&block) || isa<FPMathOperator>(instruction) ||
           (isa<CallBase>(instruction) && !isa<IntrinsicInst>(instruction))))
        return true;
  return gains_without_loops(function);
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

static BasicBlock *jump_to(Function &version, Function &from) {
  IRBuilder<> builder(BasicBlock::Create(from.getContext(), "", &from));
  CallInst *call = builder.CreateCall(&version, SmallVector<Value *>(make_pointer_range(from.args())));
  call->setCallingConv(version.getCallingConv());
  call->setAttributes(from.getAttributes().removeFnAttributes(from.getContext()));
  call->setTailCallKind(CallInst::TCK_MustTail);
  if (call->getType()->isVoidTy())
    builder.CreateRetVoid();
  else
    builder.CreateRet(call);
  return builder.GetInsertBlock();
}

/// Puts a function that chooses between the versions in the place of the wide one.
static void add_dispatcher(Function &wide, Function &baseline) {
  Module &module = *wide.getParent();
  Function *entry = Function::Create(wide.getFunctionType(), wide.getLinkage(), wide.getAddressSpace());
  module.getFunctionList().insert(wide.getIterator(), entry);
  entry->copyAttributesFrom(&wide);
  entry->setAttributes(baseline.getAttributes());
  entry->removeFnAttr(Attribute::Memory);
  entry->removeFnAttr(Attribute::OptimizeNone);
  entry->setComdat(wide.getComdat());
  entry->takeName(&wide);
  wide.replaceAllUsesWith(entry);
  wide.setName(entry->getName() + ".avx2");
  make_local(wide);

  IRBuilder<> builder(BasicBlock::Create(module.getContext(), "", entry));
  BasicBlock *to_wide = jump_to(wide, *entry), *to_baseline = jump_to(baseline, *entry);
  builder.CreateCondBr(has_avx2(builder, module), to_wide, to_baseline);
}

PreservedAnalyses DispatchPass::run(Module &module, ModuleAnalysisManager &modules) {
  auto &analyses = modules.getResult<FunctionAnalysisManagerModuleProxy>(module).getManager();
  SmallVector<Function *> widened;
  for (Function &function : module)
    if (function.hasFnAttribute(BASELINE))
      widened.push_back(&function);
  for (Function *wide : widened) {
    Function *baseline = module.getFunction(wide->getFnAttribute(BASELINE).getValueAsString());
    wide->removeFnAttr(BASELINE);
    if (baseline->getInstructionCount() <= LARGEST_POLISHED)
      baseline->removeFnAttr(Attribute::OptimizeNone);
    if (needs_avx2(*wide, analyses.getResult<LoopAnalysis>(*wide))) {
      add_dispatcher(*wide, *baseline);
      continue;
    }
    wide->removeFnAttr(FEATURES);
    if (baseline->hasFnAttribute(FEATURES))
      wide->addFnAttr(baseline->getFnAttribute(FEATURES));
    analyses.clear(*wide, wide->getName());
    analyses.clear(*baseline, baseline->getName());
    baseline->eraseFromParent();
  }
  return widened.empty() ? PreservedAnalyses::all() : PreservedAnalyses::none();
}
