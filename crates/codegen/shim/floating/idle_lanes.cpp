#include "idle_lanes.h"
#include "forms.h"

#include "llvm/ADT/APSInt.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/NoFolder.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace PatternMatch;

static const fltSemantics &format_of(const Value *value) {
  return value->getType()->getScalarType()->getFltSemantics();
}

namespace {

struct Outcome {
  bool is_harmless;
  /// Only an exact result is the same in every rounding mode, and when operations are fused.
  std::optional<APFloat> exact;
};

} // namespace

static Outcome outcome_of(APFloat::opStatus status, const APFloat &result) {
  return {status == APFloat::opOK || status == APFloat::opInexact,
          status == APFloat::opOK ? std::optional(result) : std::nullopt};
}

static Outcome evaluate(Instruction &operation, ArrayRef<APFloat> inputs) {
  const RoundingMode NEAREST = RoundingMode::NearestTiesToEven;
  if (any_of(inputs, [](const APFloat &input) { return !input.isFinite(); }))
    return {false, {}};
  APFloat x = inputs.front();
  bool is_lossy;
  switch (operation.getOpcode()) {
  case Instruction::FAdd:
    return outcome_of(x.add(inputs[1], NEAREST), x);
  case Instruction::FSub:
    return outcome_of(x.subtract(inputs[1], NEAREST), x);
  case Instruction::FMul:
    return outcome_of(x.multiply(inputs[1], NEAREST), x);
  case Instruction::FDiv:
    return outcome_of(x.divide(inputs[1], NEAREST), x);
  case Instruction::FPExt:
  case Instruction::FPTrunc:
    return outcome_of(x.convert(format_of(&operation), NEAREST, &is_lossy), x);
  case Instruction::FPToSI:
  case Instruction::FPToUI: {
    APSInt whole(operation.getType()->getScalarSizeInBits(), isa<FPToUIInst>(operation));
    return {x.convertToInteger(whole, RoundingMode::TowardZero, &is_lossy) != APFloat::opInvalidOp, {}};
  }
  case Instruction::FCmp:
    return {true, {}};
  }
  if (match(&operation, m_Sqrt(m_Value())))
    return {x.isZero() || !x.isNegative(), x.isZero() ? std::optional(x) : std::nullopt};
  // Any power of one is one, and one is in the domain of every other function that LLVM has an intrinsic for.
  bool is_power = match(&operation, m_Intrinsic<Intrinsic::pow>());
  return {all_of(is_power ? inputs.take_front() : inputs, [](const APFloat &input) { return input.isExactlyValue(1); }),
          {}};
}

std::optional<APFloat> IdleLanes::idle_value(Value *value) const {
  const APFloat *constant;
  Value *inner;
  if (match(value, m_APFloat(constant)))
    return *constant;
  if (auto found = idle_values.find(value); found != idle_values.end())
    return found->second;
  if (match(value, m_CombineOr(m_FNeg(m_Value(inner)), m_FAbs(m_Value(inner)))))
    if (std::optional<APFloat> known = idle_value(inner))
      return isa<CallInst>(value) ? abs(*known) : neg(*known);
  return {};
}

void IdleLanes::mask(Instruction &operation, Use &operand, unsigned filler) {
  Value *plain = operand, *&masked = masked_values[{plain, filler}];
  if (!masked) {
    masked = IRBuilder<NoFolder>(&operation).CreateSelect(active, plain, ConstantFP::get(plain->getType(), filler));
    masks.push_back(cast<Instruction>(masked));
    idle_values.try_emplace(masked, format_of(plain), filler);
  }
  operand = masked;
  // A maximum is recognised by choosing among the values that it has compared.
  auto *choice =
      isa<FCmpInst>(operation) && operation.hasOneUse() ? dyn_cast<SelectInst>(operation.user_back()) : nullptr;
  if (choice && choice->getParent() == operation.getParent())
    choice->replaceUsesOfWith(plain, masked);
}

static auto real_inputs(Instruction &operation) {
  return make_filter_range(inputs_of(operation), [](Use &input) { return input->getType()->isFPOrFPVectorTy(); });
}

/// Masks the inputs that could be anything in the idle lanes, if that is enough.
bool IdleLanes::try_filler(Instruction &operation, unsigned filler) {
  SmallVector<APFloat, 3> values;
  for (Use &input : real_inputs(operation))
    values.push_back(idle_value(input).value_or(APFloat(format_of(input), filler)));
  Outcome outcome = evaluate(operation, values);
  if (!outcome.is_harmless)
    return false;
  for (Use &input : real_inputs(operation))
    if (!idle_value(input))
      mask(operation, input, filler);
  if (outcome.exact)
    idle_values.try_emplace(&operation, *outcome.exact);
  return true;
}

void IdleLanes::protect(Instruction &operation, Value *accumulator) {
  if (accumulator) {
    // An accumulator is the result of arithmetic, so the neutral element leaves it in peace.
    unsigned neutral = is_contained({Instruction::FMul, Instruction::FDiv}, operation.getOpcode());
    for (Use &input : real_inputs(operation))
      if (std::optional<APFloat> known = idle_value(input);
          input != accumulator && !(known && (neutral ? known->isExactlyValue(1) : known->isZero())))
        mask(operation, input, neutral);
    return;
  }
  // Zero comes first because a mask makes it with one AND.
  if (try_filler(operation, 0) || try_filler(operation, 1))
    return;
  // The last input is the divisor. Where that is not the trouble, ones are harmless to any operation.
  SmallVector<Use *> inputs(make_pointer_range(real_inputs(operation)));
  for (Use *input : reverse(inputs)) {
    mask(operation, *input, 1);
    if (try_filler(operation, 1))
      return;
  }
}
