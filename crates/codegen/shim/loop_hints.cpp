#include "loop_hints.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/Dominators.h"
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

/// The instructions that the loop runs in one call of its function, at most. None if that is not known.
static std::optional<uint64_t> work_of(const Loop &innermost, ScalarEvolution &evolution) {
  // About what an elementary function takes.
  const uint64_t WORK_OF_CALL = 20;
  uint64_t work = 0;
  for (BasicBlock *block : innermost.blocks())
    for (Instruction &instruction : *block)
      work += isa<CallBase>(instruction) ? WORK_OF_CALL : 1;
  for (const Loop *loop = &innermost; loop; loop = loop->getParentLoop()) {
    unsigned trips = evolution.getSmallConstantMaxTripCount(loop);
    if (!trips)
      return {};
    work = SaturatingMultiply<uint64_t>(work, trips);
  }
  return work;
}

/// A main program runs once, so one of its loops may be over sooner than the compiler could vectorize it.
static bool repays_vectorizing(const Loop &loop, ScalarEvolution &evolution) {
  // The compiler takes about a millisecond for a loop.
  const uint64_t WORK_OF_VECTORIZING = 4'000'000;
  bool runs_once = loop.getHeader()->getParent()->getName() == "_QQmain";
  return !runs_once || work_of(loop, evolution).value_or(UINT64_MAX) > WORK_OF_VECTORIZING;
}

/// To prove that a value is the same in all lanes, the vectorizer follows every path through its operands and their
/// masks, and remembers nothing. That takes exponential time where conditions keep a long invariant computation in a
/// loop.
static bool overwhelms_vectorizer(Loop &loop, const LoopInfo &loops, const DominatorTree &dominators) {
  const uint64_t MOST_PATHS = 1 << 20;
  // Of the invariant instructions. That of a branch stands for the masks that it gives.
  DenseMap<const Value *, uint64_t> paths;
  auto varies = [&](Value *value) { return !loop.isLoopInvariant(value) && !paths.contains(value); };
  LoopBlocksRPO blocks(&loop);
  blocks.perform(&loops);
  for (BasicBlock *block : blocks) {
    uint64_t mask = 0;
    if (!dominators.dominates(block, loop.getLoopLatch()))
      for (BasicBlock *earlier : predecessors(block))
        mask += paths.lookup(earlier->getTerminator());
    for (Instruction &instruction : *block) {
      if ((isa<PHINode>(instruction) && block == loop.getHeader()) || any_of(instruction.operand_values(), varies))
        continue;
      uint64_t count = 1 + mask;
      for (Value *operand : instruction.operand_values())
        count += paths.lookup(operand);
      if (count > MOST_PATHS)
        return true;
      paths[&instruction] = count;
    }
  }
  return false;
}

/// The MAX or MIN that is the only use of a value. It is told from what the program spells out by the flag `nsz`.
static SelectInst *extreme_of(Value &value) {
  Value *left, *right;
  Instruction *test;
  auto user = find_if(value.users(), IsaPred<SelectInst>);
  if (!value.hasNUses(2) || user == value.user_end() ||
      !match(*user, m_Select(m_Instruction(test), m_Value(left), m_Value(right))) || !isa<FCmpInst>(test) ||
      !is_contained(test->operand_values(), left) || !is_contained(test->operand_values(), right) ||
      !test->hasNoSignedZeros() || !test->hasOneUse() || test->hasNoNaNs() || left == right ||
      cast<Instruction>(*user)->getParent() != test->getParent())
    return nullptr;
  return cast<SelectInst>(*user);
}

static bool is_maximum(SelectInst *extreme) {
  auto *test = cast<FCmpInst>(extreme->getCondition());
  bool is_greater = is_contained({FCmpInst::FCMP_OGT, FCmpInst::FCMP_OGE}, test->getOrderedPredicate());
  return is_greater == (test->getOperand(0) == extreme->getTrueValue());
}

/// The vectorizer knows only a reduction of one step, so `max(max(m, a), b)` becomes `max(m, max(a, b))`.
static void regroup(PHINode &phi, SelectInst &first, SelectInst &second) {
  auto *first_test = cast<Instruction>(first.getCondition()), *second_test = cast<Instruction>(second.getCondition());
  auto partner = [](SelectInst &it, Value *one) { return it.getOperand(it.getTrueValue() == one ? 2 : 1); };
  Value *next = partner(second, &first);
  for (Instruction *part : {first_test, cast<Instruction>(&first)}) {
    part->moveBefore(second_test->getIterator());
    part->replaceUsesOfWith(&phi, next);
  }
  second_test->replaceUsesOfWith(next, &phi);
  second.replaceUsesOfWith(next, &phi);
}

/// MAX and MIN leave NaNs and the signs of zeros to the processor, so their order is free.
static void free_extreme(PHINode &phi, Loop &loop) {
  SelectInst *choice = extreme_of(phi);
  if (!choice || !loop.contains(choice))
    return;
  while (choice != phi.getIncomingValueForBlock(loop.getLoopLatch())) {
    SelectInst *next = extreme_of(*choice);
    if (!next || !loop.contains(next) || is_maximum(next) != is_maximum(choice))
      return;
    regroup(phi, *choice, *next);
    choice = next;
  }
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
  for (Instruction *part : {cast<Instruction>(choice->getCondition()), cast<Instruction>(choice)}) {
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
  auto &dominators = analyses.getResult<DominatorTreeAnalysis>(function);
  SmallVector<Loop *> repeated;
  for (Loop *loop : loops.getLoopsInPreorder()) {
    if (!loop->isInnermost() || !loop->getLoopLatch())
      continue;
    // Unrolling by an unknown count costs short loops more than it saves long ones, unless it splits a sum.
    if (hasUnrollTransformation(loop) == TM_Unspecified && none_of(loop->getHeader()->phis(), is_unordered_sum))
      add_hint(*loop, "llvm.loop.unroll.runtime.disable");
    if (hasVectorizeTransformation(loop) != TM_Unspecified)
      continue;
    if (!repays_vectorizing(*loop, evolution) || overwhelms_vectorizer(*loop, loops, dominators)) {
      add_hint(*loop, "llvm.loop.disable_nonforced");
      continue;
    }
    repeated.push_back(loop);
  }
  for (Loop *loop : repeated)
    for (PHINode &phi : loop->getHeader()->phis())
      if (phi.getType()->isFloatingPointTy())
        free_extreme(phi, *loop);
  PreservedAnalyses preserved;
  preserved.preserveSet<CFGAnalyses>();
  return preserved;
}
