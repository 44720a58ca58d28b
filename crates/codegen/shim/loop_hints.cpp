#include "loop_hints.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace PatternMatch;

static void add_hint(Loop &loop, StringRef name) {
  LLVMContext &context = loop.getHeader()->getContext();
  MDNode *hint = MDNode::get(context, MDString::get(context, name));
  loop.setLoopID(makePostTransformationMetadata(context, loop.getLoopID(), {}, {hint}));
}

/// Whether two loops take such similar steps that they may slide along one dimension, as in a convolution.
static bool may_overlap(const SCEV *step, const SCEV *other) {
  const int64_t FAR = 16;
  auto *first = dyn_cast<SCEVConstant>(step), *second = dyn_cast_or_null<SCEVConstant>(other);
  if (!first || !second)
    return step == other;
  int64_t x = first->getAPInt().abs().getSExtValue(), y = second->getAPInt().abs().getSExtValue();
  return std::max(x, y) / FAR < std::min(x, y);
}

/// Whether each iteration of the loop, and of all those around it, takes the access to a new address.
static bool never_returns(Instruction &access, const Loop &innermost, ScalarEvolution &evolution) {
  const SCEV *address = evolution.getSCEV(getLoadStorePointerOperand(&access)), *inner_step = nullptr;
  for (const Loop *loop = &innermost; loop; loop = loop->getParentLoop()) {
    auto *moving = dyn_cast<SCEVAddRecExpr>(address);
    if (!moving || moving->getLoop() != loop || !moving->isAffine() || may_overlap(moving->getOperand(1), inner_step))
      return false;
    address = moving->getStart();
    inner_step = moving->getOperand(1);
  }
  return true;
}

/// A loop of the main program that goes through an array once is over long before it repays its vectorization.
static bool is_single_pass(const Loop &loop, ScalarEvolution &evolution) {
  const size_t LIGHT_WORK = 60;
  bool is_bounded = false;
  size_t work = 0;
  for (BasicBlock *block : loop.blocks())
    for (Instruction &instruction : *block) {
      work += isa<FPMathOperator>(instruction) && isa<CallBase>(instruction) ? LIGHT_WORK / 3 : 1;
      if (isa<LoadInst, StoreInst>(instruction) && !is_bounded)
        is_bounded = never_returns(instruction, loop, evolution);
    }
  return is_bounded && work <= LIGHT_WORK;
}

/// A vector loop would take double complex values apart and put them together again. Where it would also have to
/// gather some, one value in each register is faster.
static bool gathers_complex(const Loop &loop, ScalarEvolution &evolution) {
  const uint64_t COMPLEX_BYTES = 16;
  bool stores_pairs = false, gathers = false;
  for (BasicBlock *block : loop.blocks())
    for (Instruction &instruction : *block) {
      if (instruction.getOpcode() == Instruction::FDiv || (isa<CallBase>(instruction) && isa<FPMathOperator>(instruction)))
        return false;
      if (!isa<LoadInst, StoreInst>(instruction) || !getLoadStoreType(&instruction)->isDoubleTy())
        continue;
      auto *moving = dyn_cast<SCEVAddRecExpr>(evolution.getSCEV(getLoadStorePointerOperand(&instruction)));
      if (!moving || moving->getLoop() != &loop)
        continue;
      auto *step = dyn_cast<SCEVConstant>(moving->getOperand(1));
      gathers |= !step;
      stores_pairs |= step && step->getAPInt() == COMPLEX_BYTES && isa<StoreInst>(instruction);
    }
  return stores_pairs && gathers;
}

/// MAX and MIN leave NaNs and the signs of zeros to the processor, so their order is free. They are told from what the
/// program spells out by the flag `nsz`.
static void free_extreme(PHINode &phi, Loop &loop) {
  Value *left, *right;
  Instruction *test;
  auto *choice = dyn_cast<SelectInst>(phi.getIncomingValueForBlock(loop.getLoopLatch()));
  if (!choice || !match(choice, m_Select(m_Instruction(test), m_Value(left), m_Value(right))) ||
      !isa<FCmpInst>(test) || !is_contained(test->operand_values(), left) ||
      !is_contained(test->operand_values(), right) || !test->hasNoSignedZeros() || !test->hasOneUse() ||
      test->hasNoNaNs() || (left != &phi && right != &phi) || !phi.hasNUses(2) || !loop.contains(choice))
    return;
  auto is_inside = [&](User *user) { return user != &phi && loop.contains(cast<Instruction>(user)); };
  if (any_of(choice->users(), is_inside) || !loop.getExitBlock() || loop.getExitingBlock() != loop.getLoopLatch() ||
      !loop.getExitBlock()->getSinglePredecessor())
    return;
  // A NaN would now give poison, which must not leave the loop.
  BasicBlock *exit = loop.getExitBlock();
  SmallVector<PHINode *> merges(make_pointer_range(exit->phis()));
  PHINode *last = PHINode::Create(phi.getType(), 1, "", exit->begin());
  auto *frozen = new FreezeInst(last, "", exit->getFirstInsertionPt());
  for (PHINode *merge : merges)
    if (merge->getIncomingValue(0) == choice) {
      merge->replaceAllUsesWith(frozen);
      merge->eraseFromParent();
    }
  choice->replaceUsesWithIf(frozen, [&](Use &use) { return use.getUser() != &phi; });
  last->addIncoming(choice, loop.getLoopLatch());
  for (Instruction *part : {test, cast<Instruction>(choice)}) {
    part->setHasNoNaNs(true);
    part->setHasNoSignedZeros(true);
  }
}

static bool is_unordered_sum(PHINode &phi) {
  auto *sum = phi.hasOneUse() ? dyn_cast<Instruction>(phi.user_back()) : nullptr;
  return sum && sum->getOpcode() == Instruction::FAdd && sum->hasAllowReassoc();
}

PreservedAnalyses LoopHintsPass::run(Function &function, FunctionAnalysisManager &analyses) {
  auto &loops = analyses.getResult<LoopAnalysis>(function);
  if (loops.empty())
    return PreservedAnalyses::all();
  auto &evolution = analyses.getResult<ScalarEvolutionAnalysis>(function);
  // A main program with a few loops is soon compiled anyway.
  bool is_busy_main = function.getName() == "_QQmain" && loops.getLoopsInPreorder().size() > 3;
  SmallVector<Loop *> repeated;
  for (Loop *loop : loops.getLoopsInPreorder()) {
    if (!loop->isInnermost() || !loop->getLoopLatch() || hasVectorizeTransformation(loop) != TM_Unspecified)
      continue;
    if (is_busy_main && is_single_pass(*loop, evolution)) {
      add_hint(*loop, "llvm.loop.disable_nonforced");
      continue;
    }
    repeated.push_back(loop);
    if (gathers_complex(*loop, evolution))
      for (const char *name : {"llvm.loop.vectorize.width", "llvm.loop.interleave.count"})
        addStringMetadataToLoop(loop, name, 1);
    // Unrolling by an unknown count costs short loops more than it saves long ones, unless it splits a sum.
    if (none_of(loop->getHeader()->phis(), is_unordered_sum))
      add_hint(*loop, "llvm.loop.unroll.runtime.disable");
  }
  for (Loop *loop : repeated)
    for (PHINode &phi : loop->getHeader()->phis())
      if (phi.getType()->isFloatingPointTy())
        free_extreme(phi, *loop);
  PreservedAnalyses preserved;
  preserved.preserveSet<CFGAnalyses>();
  return preserved;
}
