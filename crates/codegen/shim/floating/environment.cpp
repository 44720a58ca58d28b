#include "environment.h"
#include "../addressing.h"
#include "../around_pass.h"
#include "conditional_loops.h"
#include "forms.h"
#include "freezes.h"
#include "simplify.h"
#include "spare_lanes.h"

#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Vectorize/LoopVectorize.h"
#include "llvm/Transforms/Vectorize/SLPVectorizer.h"

using namespace llvm;

static bool is_protected(const Function &function) { return function.hasFnAttribute(Attribute::StrictFP); }

static bool observes(const Function &function) { return function.hasFnAttribute(OBSERVES_ENVIRONMENT); }

static Constraint constraint_of(const Function &function) {
  if (observes(function))
    return Constraint::Ordered;
  return function.hasFnAttribute(ANY_MODE) ? Constraint::GuardedInAnyMode : Constraint::Guarded;
}

static PreservedAnalyses same_control_flow(bool has_changed) {
  return has_changed ? PreservedAnalyses::allInSet<CFGAnalyses>() : PreservedAnalyses::all();
}

PreservedAnalyses ConstrainPass::run(Function &function, FunctionAnalysisManager &analyses) {
  if (!is_protected(function))
    return PreservedAnalyses::all();
  Constraint constraint = constraint_of(function);
  Constrainer constrainer;
  bool has_changed = false;
  for (Instruction &instruction : make_early_inc_range(instructions(function))) {
    Instruction *operation = &instruction;
    if (auto *constrained = dyn_cast<ConstrainedFPIntrinsic>(operation)) {
      bool folds = constraint == Constraint::Guarded;
      bool simplifies = constraint != Constraint::Ordered && may_simplify(*constrained, folds);
      if (!simplifies && has_constraint(*constrained, constraint))
        continue;
      has_changed = true;
      operation = relax(*constrained);
      auto &library = analyses.getResult<TargetLibraryAnalysis>(function);
      if (simplifies && ((folds && fold(*operation, library)) || !(operation = cheapen(*operation))))
        continue;
    }
    // A conversion from an integer can only be inexact.
    if (constraint == Constraint::Guarded && !may_signal(*operation))
      continue;
    // The vector version of a function has the attributes of the intrinsic.
    if (auto *call = dyn_cast<CallInst>(operation); call && !isa<IntrinsicInst>(call) && call->getCalledFunction())
      call->getCalledFunction()->removeFnAttr(Attribute::Speculatable);
    has_changed |= constrainer.constrain(*operation, constraint) != operation;
  }
  return same_control_flow(has_changed);
}

/// A vectorizer would fold an operation on constants in the default mode, and drop one whose result is not used.
static bool must_stay_constrained(ConstrainedFPIntrinsic &operation) {
  return constraint_of(*operation.getFunction()) != Constraint::Guarded &&
         (operation.use_empty() || none_of(operation.args(), IsaPred<Instruction, Argument>));
}

static bool relax_block(BasicBlock &block) {
  bool has_changed = false;
  for (Instruction &instruction : make_early_inc_range(block))
    if (auto *operation = dyn_cast<ConstrainedFPIntrinsic>(&instruction);
        operation && !must_stay_constrained(*operation))
      has_changed |= relax(*operation) != nullptr;
  return has_changed;
}

PreservedAnalyses RelaxPass::run(Function &function, FunctionAnalysisManager &analyses) {
  if (!is_protected(function))
    return PreservedAnalyses::all();
  SmallPtrSet<const Loop *, 8> spared;
  LoopInfo *loops = extent == Everything ? nullptr : &analyses.getResult<LoopAnalysis>(function);
  if (loops)
    for (Loop *loop : loops->getLoopsInPreorder())
      if (extent == ForLoopPasses ? !loop->getExitingBlock() : is_remainder(*loop))
        spared.insert(loop);
  bool has_changed = false;
  for (BasicBlock &block : function)
    if (!loops || !spared.contains(loops->getLoopFor(&block)))
      has_changed |= relax_block(block);
  if (has_changed && !observes(function))
    freeze_inputs_instead(function);
  return same_control_flow(has_changed);
}

namespace {

/// Marks the functions to protect.
struct MarkPass : PassInfoMixin<MarkPass> {
  bool keeps_exceptions;

  explicit MarkPass(bool keeps_exceptions) : keeps_exceptions(keeps_exceptions) {}
  static bool isRequired() { return true; }

  PreservedAnalyses run(Module &module, ModuleAnalysisManager &) {
    for (Function &function : module) {
      // A function of another compiler's making that is strict already has the same needs.
      if (!function.isDeclaration() && is_protected(function))
        function.addFnAttr(OBSERVES_ENVIRONMENT);
      if (observes(function) || (keeps_exceptions && !function.isDeclaration()))
        function.addFnAttr(Attribute::StrictFP);
    }
    return PreservedAnalyses::none();
  }
};

/// LLVM would merge two calls of a function that touches no memory, though the mode has changed between them. So once
/// the inliner has had its turn, a function that observes the environment calls through an address that LLVM cannot
/// see.
struct HideCalleesPass : PassInfoMixin<HideCalleesPass> {
  static bool isRequired() { return true; }

  PreservedAnalyses run(Function &function, FunctionAnalysisManager &) {
    if (!observes(function))
      return PreservedAnalyses::all();
    bool has_changed = false;
    for (Instruction &instruction : instructions(function)) {
      auto *call = dyn_cast<CallInst>(&instruction);
      Function *callee = call ? call->getCalledFunction() : nullptr;
      if (!callee || callee->isIntrinsic() || observes(*callee) ||
          (callee->isDeclaration() && !callee->doesNotAccessMemory()))
        continue;
      auto *identity =
          InlineAsm::get(FunctionType::get(callee->getType(), callee->getType(), false), "", "=r,0", false);
      call->setCalledOperand(IRBuilder<>(call).CreateCall(identity, callee));
      has_changed = true;
    }
    return same_control_flow(has_changed);
  }
};

} // namespace

static void constrain_again(Function &function, FunctionAnalysisManager &analyses) {
  ConstrainPass().run(function, analyses);
  analyses.invalidate(function, same_control_flow(true));
}

/// The back ends lack many constrained operations on scalable vectors. A loop of one block needs none for SVE: the
/// program computes every lane, and the back end can move an operation only to where the loop is sure to run. But a
/// linker that optimises constrains whatever it inlines.
static void keep_to_fixed_vectors(Loop &loop, bool is_for_linker) {
  Function &function = *loop.getHeader()->getParent();
  bool has_sve = function.getParent()->getTargetTriple().isAArch64();
  if (has_sve && loop.getNumBlocks() == 1 && !observes(function) && !is_for_linker)
    return;
  auto computes = [](BasicBlock *block) {
    return any_of(*block, [](Instruction &it) { return getConstrainedIntrinsicID(it) != Intrinsic::not_intrinsic; });
  };
  if (any_of(loop.blocks(), computes))
    addStringMetadataToLoop(&loop, "llvm.loop.vectorize.scalable.enable", 0);
}

/// The function has been relaxed since the start of the vectorizer's part of the pipeline.
static void protect_vector_loops(PassInstrumentationCallbacks &callbacks, FunctionAnalysisManager &analyses,
                                 bool is_for_linker) {
  auto masks = std::make_shared<LoopMasks>();
  auto before = [masks, &analyses, is_for_linker](Function &function) {
    auto &loops = analyses.getResult<LoopAnalysis>(function);
    if ((!is_protected(function) && !is_for_linker) || loops.empty())
      return;
    for (Loop *loop : loops.getLoopsInPreorder())
      if (loop->isInnermost()) {
        if (is_protected(function))
          masks->add(*loop, loops, analyses.getResult<DominatorTreeAnalysis>(function));
        if (analyses.getResult<TargetIRAnalysis>(function).supportsScalableVectors())
          keep_to_fixed_vectors(*loop, is_for_linker);
      }
    analyses.invalidate(function, same_control_flow(true));
  };
  auto after = [masks, &analyses](Function &function) {
    masks->remove_originals();
    if (is_protected(function))
      constrain_again(function, analyses);
  };
  run_around<LoopVectorizePass>(callbacks, before, after);
}

static void protect_vector_bundles(PassInstrumentationCallbacks &callbacks, FunctionAnalysisManager &analyses) {
  // It would bundle operations from both sides of a change of mode.
  auto takes_part = [](Function &function) { return is_protected(function) && !observes(function); };
  auto before = [=, &analyses](Function &function) {
    if (takes_part(function))
      analyses.invalidate(function, RelaxPass(RelaxPass::ForBundles).run(function, analyses));
  };
  auto after = [=, &analyses](Function &function) {
    if (!takes_part(function))
      return;
    silence_spare_lanes(function);
    constrain_again(function, analyses);
  };
  run_around<SLPVectorizerPass>(callbacks, before, after);
}

void choose_protected_functions(PassBuilder &builder, bool keeps_exceptions) {
  builder.registerPipelineStartEPCallback([=](ModulePassManager &passes, OptimizationLevel) {
    passes.addPass(MarkPass(keeps_exceptions));
    passes.addPass(createModuleToFunctionPassAdaptor(ConstrainPass()));
  });
}

void protect_environment(PassBuilder &builder, PassInstrumentationCallbacks &callbacks,
                         FunctionAnalysisManager &analyses, bool is_for_linker) {
  // This point lies between the inliner and the simplification of what it has inlined.
  builder.registerCGSCCOptimizerLateEPCallback([](CGSCCPassManager &passes, OptimizationLevel) {
    FunctionPassManager repairs;
    repairs.addPass(ConstrainPass());
    repairs.addPass(HideCalleesPass());
    passes.addPass(createCGSCCToFunctionPassAdaptor(std::move(repairs)));
  });
  builder.registerPeepholeEPCallback(
      [](FunctionPassManager &passes, OptimizationLevel) { passes.addPass(ConstrainPass()); });
  builder.registerVectorizerStartEPCallback(
      [](FunctionPassManager &passes, OptimizationLevel) { passes.addPass(RelaxPass(RelaxPass::ForLoopPasses)); });
  builder.registerOptimizerLastEPCallback([](ModulePassManager &passes, OptimizationLevel, ThinOrFullLTOPhase) {
    passes.addPass(createModuleToFunctionPassAdaptor(RelaxPass(RelaxPass::Everything)));
  });
  protect_vector_loops(callbacks, analyses, is_for_linker);
  protect_vector_bundles(callbacks, analyses);
}

static void release(Function &function) {
  function.removeFnAttr(ANY_MODE);
  function.removeFnAttr(Attribute::StrictFP);
  for (Instruction &instruction : make_early_inc_range(instructions(function)))
    if (auto *operation = dyn_cast<ConstrainedFPIntrinsic>(&instruction))
      relax(*operation);
    else if (auto *call = dyn_cast<CallBase>(&instruction))
      call->removeFnAttr(Attribute::StrictFP);
}

void release_environment(Module &module) {
  Constrainer constrainer;
  for (Function &function : module)
    if (observes(function))
      for (Instruction &instruction : make_early_inc_range(instructions(function)))
        constrainer.constrain(instruction, Constraint::Ordered);
    else if (!function.isDeclaration())
      release(function);
  for (Function &function : make_early_inc_range(module))
    if (function.isConstrainedFPIntrinsic() && function.use_empty())
      function.eraseFromParent();
}
