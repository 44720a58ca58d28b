// A vector loop computes both arms of a condition and then chooses lanes. This puts what only one arm needs behind a
// test of its mask. That is sound because those instructions have no effect, and their results are thrown away when the
// mask is empty.

#include "rare_branches.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace PatternMatch;

/// In cycles. An arm is worth a test if it takes twice as long as a wrong guess of the branch.
static const unsigned MISPREDICTION = 16, ELEMENTARY_FUNCTION = 40, QUOTIENT = 8;

namespace {

/// The lanes of a mask that are true, or those that are false.
struct Lanes {
  Value *mask;
  bool holds;

  bool operator==(const Lanes &other) const { return mask == other.mask && holds == other.holds; }
};

} // namespace

static Lanes lanes_of(Value *mask, bool holds) {
  return match(mask, m_Not(m_Value(mask))) ? Lanes{mask, !holds} : Lanes{mask, holds};
}

/// The only lanes in which an operand matters, if it is an arm of a selection or the data of a masked store.
static std::optional<Lanes> lanes_that_take(const Use &use) {
  auto *user = cast<Instruction>(use.getUser());
  if (isa<SelectInst>(user) && use.getOperandNo() > 0 && isa<FixedVectorType>(user->getOperand(0)->getType()))
    return lanes_of(user->getOperand(0), use.getOperandNo() == 1);
  if (match(user, m_Intrinsic<Intrinsic::masked_store>()) && use.getOperandNo() == 0 &&
      isa<FixedVectorType>(use->getType()))
    return lanes_of(cast<CallInst>(user)->getArgOperand(2), true);
  return {};
}

static unsigned cycles_of(const Instruction &instruction) {
  if (instruction.getOpcode() == Instruction::FDiv || match(&instruction, m_Sqrt(m_Value())))
    return QUOTIENT;
  auto *call = dyn_cast<CallInst>(&instruction);
  if (!call)
    return isa<FPMathOperator>(instruction);
  Intrinsic::ID id = call->getIntrinsicID();
  return is_contained<Intrinsic::ID>({Intrinsic::not_intrinsic, Intrinsic::exp, Intrinsic::log, Intrinsic::log10,
                                      Intrinsic::pow, Intrinsic::sin, Intrinsic::cos},
                                     id)
             ? ELEMENTARY_FUNCTION
             : 1;
}

/// Whether it only computes a result.
static bool is_pure(const Instruction &instruction) {
  if (auto *call = dyn_cast<CallInst>(&instruction))
    return call->doesNotAccessMemory() && call->getType()->isFPOrFPVectorTy();
  return isa<BinaryOperator, UnaryOperator, CastInst, CmpInst, SelectInst, FreezeInst>(instruction);
}

/// The instructions before `taker` in its block that matter only in some lanes, last first.
static SetVector<Instruction *> arm_of(Instruction &taker, Lanes lanes) {
  SetVector<Instruction *> arm;
  auto is_confined = [&](const Use &use) {
    auto *user = cast<Instruction>(use.getUser());
    return arm.contains(user) ||
           (user->getParent() == taker.getParent() && !user->comesBefore(&taker) && lanes_that_take(use) == lanes);
  };
  for (Instruction &instruction : make_range(std::next(taker.getReverseIterator()), taker.getParent()->rend()))
    if (is_pure(instruction) && !instruction.use_empty() && all_of(instruction.uses(), is_confined))
      arm.insert(&instruction);
  return arm;
}

static bool skip_if_idle(Instruction &taker, Lanes lanes) {
  SetVector<Instruction *> arm = arm_of(taker, lanes);
  unsigned cycles = 0;
  for (Instruction *instruction : arm)
    cycles += cycles_of(*instruction);
  if (cycles < 2 * MISPREDICTION)
    return false;
  IRBuilder<> b(&taker);
  Value *mask = b.CreateFreeze(lanes.mask);
  Value *is_taken = b.CreateOrReduce(lanes.holds ? mask : b.CreateNot(mask));
  BasicBlock *before = taker.getParent();
  Instruction *end = SplitBlockAndInsertIfThen(is_taken, taker.getIterator(), false);
  b.SetInsertPoint(taker.getParent()->begin());
  for (Instruction *instruction : reverse(arm)) {
    instruction->moveBefore(end->getIterator());
    auto is_outside = [&](Use &use) { return !arm.contains(cast<Instruction>(use.getUser())); };
    if (none_of(instruction->uses(), is_outside))
      continue;
    PHINode *merged = b.CreatePHI(instruction->getType(), 2);
    instruction->replaceUsesWithIf(merged, is_outside);
    merged->addIncoming(instruction, end->getParent());
    merged->addIncoming(Constant::getNullValue(instruction->getType()), before);
  }
  return true;
}

PreservedAnalyses RareBranchesPass::run(Function &function, FunctionAnalysisManager &analyses) {
  auto &loops = analyses.getResult<LoopAnalysis>(function);
  SmallVector<Instruction *> takers;
  for (BasicBlock &block : function)
    if (loops.getLoopFor(&block) && any_of(block, [](Instruction &it) { return cycles_of(it) >= QUOTIENT; }))
      for (Instruction &instruction : block)
        if (any_of(instruction.operands(), [](Use &use) { return lanes_that_take(use).has_value(); }))
          takers.push_back(&instruction);
  bool has_changed = false;
  for (Instruction *taker : takers)
    for (Use &use : taker->operands())
      if (std::optional<Lanes> lanes = lanes_that_take(use); lanes && isa<Instruction>(use) && use->hasOneUse())
        has_changed |= skip_if_idle(*taker, *lanes);
  return has_changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}
