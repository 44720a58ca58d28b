#include "simplify.h"
#include "forms.h"

#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/NoFolder.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace PatternMatch;

bool may_simplify(const ConstrainedFPIntrinsic &operation, bool folds) {
  auto inputs = make_range(operation.arg_begin(), operation.arg_begin() + operation.getNonMetadataArgCount());
  const APFloat *divisor;
  if (all_of(inputs, IsaPred<Constant>))
    return folds;
  switch (operation.getIntrinsicID()) {
  case Intrinsic::experimental_constrained_fadd:
  case Intrinsic::experimental_constrained_fsub:
    return any_of(inputs, [](Value *input) { return match(input, m_FNeg(m_Value())); });
  case Intrinsic::experimental_constrained_fdiv:
    return match(operation.getArgOperand(1), m_APFloat(divisor)) && divisor->getExactInverse(nullptr);
  case Intrinsic::experimental_constrained_pow:
    return isa<Constant>(operation.getArgOperand(1));
  default:
    return false;
  }
}

/// Each of these has the same result and signals the same, in every rounding mode.
static Value *cheaper_form(Instruction &operation) {
  IRBuilder<NoFolder> b(&operation);
  if (isa<FPMathOperator>(operation))
    b.setFastMathFlags(operation.getFastMathFlags());
  Value *x, *y;
  const APFloat *divisor;
  if (match(&operation, m_c_FAdd(m_Value(x), m_FNeg(m_Value(y)))))
    return b.CreateFSub(x, y);
  if (match(&operation, m_FSub(m_Value(x), m_FNeg(m_Value(y)))))
    return b.CreateFAdd(x, y);
  if (APFloat inverse(0.0);
      match(&operation, m_FDiv(m_Value(x), m_APFloat(divisor))) && divisor->getExactInverse(&inverse))
    return b.CreateFMul(x, ConstantFP::get(x->getType(), inverse));
  if (match(&operation, m_Intrinsic<Intrinsic::pow>(m_Value(x), m_FPOne())))
    return x;
  if (match(&operation, m_Intrinsic<Intrinsic::pow>(m_Value(x), m_SpecificFP(2))))
    return b.CreateFMul(x, x);
  if (match(&operation, m_Intrinsic<Intrinsic::pow>(m_Value(x), m_SpecificFP(-1))))
    return b.CreateFDiv(ConstantFP::get(x->getType(), 1), x);
  if (match(&operation, m_Intrinsic<Intrinsic::pow>(m_Value(x), m_SpecificFP(0.5)))) {
    // The power of a negative zero or infinity is positive, unlike its root.
    Value *is_special = b.createIsFPClass(x, fcNegZero | fcNegInf);
    return b.CreateUnaryIntrinsic(Intrinsic::sqrt, b.CreateSelect(is_special, b.CreateFNeg(x), x));
  }
  return nullptr;
}

bool fold(Instruction &operation, const TargetLibraryInfo &library) {
  Value *known = simplifyInstruction(&operation, SimplifyQuery(operation.getDataLayout(), &library));
  if (known)
    supersede(operation, known);
  return known;
}

Instruction *cheapen(Instruction &operation) {
  Value *cheaper = cheaper_form(operation);
  if (!cheaper)
    return &operation;
  bool is_new = cheaper->use_empty();
  supersede(operation, cheaper);
  return is_new ? cast<Instruction>(cheaper) : nullptr;
}
