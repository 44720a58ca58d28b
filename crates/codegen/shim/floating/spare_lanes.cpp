#include "spare_lanes.h"
#include "forms.h"

#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace PatternMatch;

static unsigned lane_count(const Value *value) {
  auto *type = dyn_cast<FixedVectorType>(value->getType());
  return type ? type->getNumElements() : 0;
}

/// Whether each lane of the result comes from the same lane of the vector operands.
static bool is_lanewise(const Instruction &instruction) {
  if (auto *call = dyn_cast<IntrinsicInst>(&instruction))
    return isTriviallyVectorizable(call->getIntrinsicID());
  if (isa<BitCastInst>(instruction))
    return lane_count(&instruction) == lane_count(instruction.getOperand(0));
  // A library's function is not: its vector may be one complex value.
  return isa<BinaryOperator, UnaryOperator, CastInst, CmpInst, SelectInst, FreezeInst, PHINode>(instruction);
}

namespace {

/// The lanes of each vector that reach a scalar, memory or a call.
class UsedLanes {
public:
  explicit UsedLanes(Function &function) {
    append_range(pending, make_pointer_range(instructions(function)));
    while (!pending.empty())
      visit(*pending.pop_back_val());
  }

  APInt of(Instruction &vector) const { return used.lookup_or(&vector, APInt::getZero(lane_count(&vector))); }

private:
  DenseMap<Instruction *, APInt> used;
  SmallVector<Instruction *> pending;

  void use(Value *operand, const APInt &lanes) {
    if (auto *source = dyn_cast<Instruction>(operand); source && !lanes.isSubsetOf(of(*source))) {
      APInt all = of(*source) | lanes;
      used[source] = all;
      pending.push_back(source);
    }
  }

  void visit(Instruction &instruction);
};

void UsedLanes::visit(Instruction &instruction) {
  if (none_of(instruction.operand_values(), lane_count))
    return;
  Value *first = instruction.getOperand(0);
  uint64_t lane;
  APInt left, right;
  if (match(&instruction, m_ExtractElt(m_Value(), m_ConstantInt(lane))) && lane < lane_count(first))
    return use(first, APInt::getOneBitSet(lane_count(first), lane));
  if (match(&instruction, m_InsertElt(m_Value(), m_Value(), m_ConstantInt(lane))) && lane < lane_count(first))
    return use(first, of(instruction) & ~APInt::getOneBitSet(lane_count(first), lane));
  if (auto *shuffle = dyn_cast<ShuffleVectorInst>(&instruction);
      shuffle &&
      getShuffleDemandedElts(lane_count(first), shuffle->getShuffleMask(), of(instruction), left, right, true)) {
    use(first, left);
    return use(shuffle->getOperand(1), right);
  }
  for (Value *operand : make_filter_range(instruction.operand_values(), lane_count)) {
    bool keeps_lanes = lane_count(operand) == lane_count(&instruction) && is_lanewise(instruction);
    use(operand, keeps_lanes ? of(instruction) : APInt::getAllOnes(lane_count(operand)));
  }
}

} // namespace

/// Makes one sum of a blend of `x + y` and `x - y`, by changing the signs of some lanes of `y`. That is exact.
static void merge_sum_and_difference(ShuffleVectorInst &blend) {
  for (unsigned side : {0, 1}) {
    Value *x, *y;
    auto *sum = dyn_cast<Instruction>(blend.getOperand(side)),
         *difference = dyn_cast<Instruction>(blend.getOperand(!side));
    if (!sum || !difference || !blend.isSelect() || !match(difference, m_OneUse(m_FSub(m_Value(x), m_Value(y)))) ||
        !match(sum, m_OneUse(m_c_FAdd(m_Specific(x), m_Specific(y)))) || sum->getParent() != blend.getParent())
      continue;
    IRBuilder<> b(&blend);
    auto *bits = VectorType::getInteger(cast<VectorType>(y->getType()));
    Value *signs[2];
    signs[side] = Constant::getNullValue(bits);
    signs[!side] = ConstantInt::get(bits, APInt::getSignMask(bits->getScalarSizeInBits()));
    Value *flipped =
        b.CreateXor(b.CreateBitCast(y, bits), b.CreateShuffleVector(signs[0], signs[1], blend.getShuffleMask()));
    b.setFastMathFlags(sum->getFastMathFlags() & difference->getFastMathFlags());
    supersede(blend, b.CreateFAdd(x, b.CreateBitCast(flipped, y->getType())));
    sum->eraseFromParent();
    difference->eraseFromParent();
    return;
  }
}

/// A copy of a lane that is used signals nothing new, whatever the operation is.
static void fill_spare_lanes(Instruction &operation, const APInt &used) {
  SmallVector<int> sources;
  for (unsigned lane = 0; lane < used.getBitWidth(); ++lane)
    sources.push_back(used[lane] ? lane : used.countr_zero());
  IRBuilder<> b(&operation);
  for (Use &input : inputs_of(operation))
    if (lane_count(input) == used.getBitWidth())
      input = b.CreateShuffleVector(input, sources);
}

void silence_spare_lanes(Function &function) {
  auto is_exposed = [](Instruction &instruction) {
    return lane_count(&instruction) && may_signal(instruction) && is_lanewise(instruction);
  };
  if (none_of(instructions(function), is_exposed))
    return;
  for (Instruction &instruction : make_early_inc_range(instructions(function)))
    if (auto *blend = dyn_cast<ShuffleVectorInst>(&instruction))
      merge_sum_and_difference(*blend);
  UsedLanes lanes(function);
  for (Instruction &operation : make_early_inc_range(make_filter_range(instructions(function), is_exposed))) {
    APInt used = lanes.of(operation);
    if (used.isZero())
      supersede(operation, PoisonValue::get(operation.getType()));
    else if (!used.isAllOnes())
      fill_spare_lanes(operation, used);
  }
}
