#include "back_end.h"
#include "environment.h"
#include "forms.h"

#include "llvm/Analysis/VectorUtils.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/NoFolder.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace PatternMatch;

using Builder = IRBuilder<NoFolder>;

/// Combines the halves of a vector until one value is left. LLVM's own expansion keeps the vector at its full width.
static Value *reduce_by_halves(Builder &b, Value *vector, function_ref<Value *(Value *, Value *)> combine) {
  unsigned lanes = cast<FixedVectorType>(vector->getType())->getNumElements();
  for (; lanes > 2 && lanes % 2 == 0; lanes /= 2) {
    Value *low = b.CreateShuffleVector(vector, createSequentialMask(0, lanes / 2, 0));
    vector = combine(low, b.CreateShuffleVector(vector, createSequentialMask(lanes / 2, lanes / 2, 0)));
  }
  Value *result = b.CreateExtractElement(vector, uint64_t(0));
  for (unsigned lane = 1; lane < lanes; ++lane)
    result = combine(result, b.CreateExtractElement(vector, lane));
  return result;
}

static Value *expanded_reduction(Builder &b, IntrinsicInst &call) {
  Intrinsic::ID id = call.getIntrinsicID();
  bool is_arithmetic = id == Intrinsic::vector_reduce_fadd || id == Intrinsic::vector_reduce_fmul;
  bool is_extreme = id == Intrinsic::vector_reduce_fmax || id == Intrinsic::vector_reduce_fmin;
  if (!is_arithmetic && !(is_extreme && call.hasNoNaNs()))
    return nullptr;
  Value *vector = call.getArgOperand(is_arithmetic);
  if (!isa<FixedVectorType>(vector->getType()))
    return nullptr;
  auto combine = [&](Value *x, Value *y) {
    if (is_arithmetic)
      return id == Intrinsic::vector_reduce_fadd ? b.CreateFAdd(x, y) : b.CreateFMul(x, y);
    return b.CreateSelect(id == Intrinsic::vector_reduce_fmax ? b.CreateFCmpOGT(x, y) : b.CreateFCmpOLT(x, y), x, y);
  };
  Value *start = call.getArgOperand(0);
  if (is_arithmetic && !call.hasAllowReassoc()) {
    for (unsigned lane = 0; lane < cast<FixedVectorType>(vector->getType())->getNumElements(); ++lane)
      start = combine(start, b.CreateExtractElement(vector, lane));
    return start;
  }
  Value *result = reduce_by_halves(b, vector, combine);
  bool is_neutral = id == Intrinsic::vector_reduce_fadd ? match(start, m_NegZeroFP()) : match(start, m_FPOne());
  return is_extreme || is_neutral ? result : combine(start, result);
}

/// Rounds halves away from zero with exact operations. LLVM adds almost a half, which depends on the rounding mode.
static Value *expanded_round(Builder &b, Value *x) {
  Value *whole = b.CreateUnaryIntrinsic(Intrinsic::trunc, x), *zero = ConstantFP::getZero(x->getType());
  // An infinity is whole, and must not be subtracted from itself.
  Value *is_whole = b.CreateFCmpOEQ(x, whole);
  Value *fraction = b.CreateFSub(x, b.CreateSelect(is_whole, zero, whole));
  fraction = b.CreateSelect(is_whole, zero, fraction);
  Value *carry = b.CreateUnaryIntrinsic(Intrinsic::trunc, b.CreateFAdd(fraction, fraction));
  return b.CreateCopySign(b.CreateFAdd(whole, carry), x);
}

/// Rounding to even is one instruction, and differs only for half of the ties. The test also holds for some numbers
/// that are too large to have a fraction.
static void round_unless_tied(IntrinsicInst &round) {
  Builder b(&round);
  Value *x = round.getArgOperand(0);
  Value *nearest = b.CreateUnaryIntrinsic(Intrinsic::roundeven, x);
  Value *is_tied = b.CreateFCmpOEQ(x, b.CreateFAdd(nearest, b.CreateCopySign(ConstantFP::get(x->getType(), 0.5), x)));
  // A lane that is not used may be poison.
  is_tied = b.CreateFreeze(is_tied);
  if (x->getType()->isVectorTy())
    is_tied = b.CreateOrReduce(is_tied);
  BasicBlock *before = round.getParent();
  MDNode *seldom = MDBuilder(round.getContext()).createUnlikelyBranchWeights();
  b.SetInsertPoint(SplitBlockAndInsertIfThen(is_tied, round.getIterator(), false, seldom));
  Value *exact = expanded_round(b, x);
  PHINode *result = Builder(&round).CreatePHI(x->getType(), 2);
  result->addIncoming(exact, b.GetInsertBlock());
  result->addIncoming(nearest, before);
  supersede(round, result);
}

static void expand_rounding(Function &function, const TargetLowering &target) {
  SmallVector<IntrinsicInst *> rounds;
  for (Instruction &instruction : instructions(function))
    if (match(&instruction, m_Intrinsic<Intrinsic::round>())) {
      EVT real = EVT::getEVT(instruction.getType()->getScalarType());
      if (target.isOperationLegal(ISD::FTRUNC, real) && target.isOperationLegal(ISD::FROUNDEVEN, real) &&
          !target.isOperationLegal(ISD::FROUND, real))
        rounds.push_back(cast<IntrinsicInst>(&instruction));
    }
  for (IntrinsicInst *round : rounds)
    round_unless_tied(*round);
}

/// The product in a sum or difference that may be fused with it, which the back end does not do to constrained ones.
static Value *fused(Builder &b, BinaryOperator &sum) {
  for (unsigned side : {0, 1}) {
    Value *x, *y, *product = sum.getOperand(side), *addend = sum.getOperand(!side);
    bool is_negated = match(product, m_OneUse(m_FNeg(m_Value(product))));
    if (!match(product, m_OneUse(m_FMul(m_Value(x), m_Value(y)))) || !cast<Instruction>(product)->hasAllowContract() ||
        cast<Instruction>(product)->getParent() != sum.getParent())
      continue;
    if (sum.getOpcode() == Instruction::FSub && side == 0)
      addend = b.CreateFNeg(addend);
    if (is_negated != (sum.getOpcode() == Instruction::FSub && side == 1))
      x = b.CreateFNeg(x);
    return b.CreateFMA(x, y, addend);
  }
  return nullptr;
}

/// The x86 back end makes a maximum or minimum of a pair of floats in a register whose other half holds anything. It
/// does not recognise one if the comparison is of a whole register.
static void widen_comparisons_of_pairs(Function &function) {
  for (Instruction &instruction : make_early_inc_range(instructions(function))) {
    auto *comparison = dyn_cast<FCmpInst>(&instruction);
    auto *type = comparison ? dyn_cast<FixedVectorType>(comparison->getOperand(0)->getType()) : nullptr;
    if (!type || type->getNumElements() != 2 || !type->getElementType()->isFloatTy())
      continue;
    Builder b(comparison);
    auto twice = [&](unsigned side) { return b.CreateShuffleVector(comparison->getOperand(side), {0, 1, 0, 1}); };
    Value *left = twice(0), *right = twice(1);
    supersede(*comparison, b.CreateShuffleVector(b.CreateFCmp(comparison->getPredicate(), left, right), {0, 1}));
  }
}

static Value *lowered(Instruction &instruction, const TargetLowering &target) {
  Builder b(&instruction);
  b.setFastMathFlags(instruction.getFastMathFlags());
  EVT real = EVT::getEVT(instruction.getType()->getScalarType());
  if (is_contained({Instruction::FAdd, Instruction::FSub}, instruction.getOpcode()))
    return instruction.hasAllowContract() && target.isOperationLegal(ISD::FMA, real)
               ? fused(b, cast<BinaryOperator>(instruction))
               : nullptr;
  auto *call = dyn_cast<IntrinsicInst>(&instruction);
  return call ? expanded_reduction(b, *call) : nullptr;
}

static Value *lane_by_lane(ConstrainedFPIntrinsic &operation) {
  Builder b(&operation);
  auto *type = cast<FixedVectorType>(operation.getType());
  Value *result = PoisonValue::get(type);
  for (unsigned lane = 0; lane < type->getNumElements(); ++lane) {
    SmallVector<Value *, 5> arguments;
    for (Value *argument : operation.args())
      arguments.push_back(argument->getType()->isVectorTy() ? b.CreateExtractElement(argument, lane) : argument);
    Value *scalar = b.CreateIntrinsic(type->getElementType(), operation.getIntrinsicID(), arguments);
    result = b.CreateInsertElement(result, scalar, lane);
  }
  return result;
}

/// The back end cannot always take apart a constrained operation on a vector of the rarer kinds of real.
static void split_rare_vectors(Function &function) {
  auto is_rare = [](Type *type) {
    Type *real = type->getScalarType();
    return isa<FixedVectorType>(type) && real->isFloatingPointTy() && !real->isFloatTy() && !real->isDoubleTy();
  };
  for (Instruction &instruction : make_early_inc_range(instructions(function)))
    if (auto *operation = dyn_cast<ConstrainedFPIntrinsic>(&instruction);
        operation && (is_rare(operation->getType()) || is_rare(operation->getArgOperand(0)->getType())))
      supersede(*operation, lane_by_lane(*operation));
}

/// Where SVE has a known length, the back end uses it for long fixed vectors too, and then lacks the constrained forms.
static void split_for_neon(Function &function) {
  for (Instruction &instruction : make_early_inc_range(instructions(function))) {
    auto *operation = dyn_cast<ConstrainedFPIntrinsic>(&instruction);
    auto *type = operation ? dyn_cast<FixedVectorType>(operation->getType()) : nullptr;
    if (!type)
      continue;
    unsigned bits = std::max(type->getScalarSizeInBits(), operation->getArgOperand(0)->getType()->getScalarSizeInBits());
    unsigned lanes = 128 / bits, all = type->getNumElements();
    if (all <= lanes)
      continue;
    if (all % lanes != 0) {
      supersede(*operation, lane_by_lane(*operation));
      continue;
    }
    Builder b(operation);
    SmallVector<Value *> pieces;
    for (unsigned first = 0; first < all; first += lanes) {
      SmallVector<Value *, 5> arguments;
      for (Value *argument : operation->args())
        arguments.push_back(argument->getType()->isVectorTy()
                                ? b.CreateShuffleVector(argument, createSequentialMask(first, lanes, 0))
                                : argument);
      Type *piece = FixedVectorType::get(type->getElementType(), lanes);
      pieces.push_back(b.CreateIntrinsic(piece, operation->getIntrinsicID(), arguments));
    }
    supersede(*operation, concatenateVectors(b, pieces));
  }
}

/// `keep_to_fixed_vectors` allows these only where they need no constraint.
static bool is_scalable(const Instruction &instruction) {
  return instruction.getType()->isScalableTy() && instruction.getModule()->getTargetTriple().isAArch64();
}

/// The quick back end moves nothing, and is slow at intrinsics. But its comparisons are quiet, where vectors signal.
static void constrain_comparisons(Function &function, Constrainer &constrainer) {
  for (Instruction &instruction : make_early_inc_range(instructions(function)))
    if (is_signaling_comparison(instruction))
      constrainer.constrain(instruction, Constraint::Placed);
}

/// The linker must not take a function for one that ignores the environment.
static void admit_effects(Function &function) {
  MemoryEffects environment = MemoryEffects::inaccessibleMemOnly();
  if (function.hasFnAttribute(Attribute::Memory))
    function.setMemoryEffects(function.getMemoryEffects() | environment);
  for (Instruction &instruction : instructions(function))
    if (auto *call = dyn_cast<CallBase>(&instruction))
      call->addFnAttr(Attribute::StrictFP);
}

void constrain_for_back_end(Module &module, TargetMachine &machine, bool keeps_exceptions, bool is_for_linker) {
  Constrainer constrainer;
  for (Function &function : module) {
    bool observes = function.hasFnAttribute(OBSERVES_ENVIRONMENT);
    if (function.isDeclaration() || (!keeps_exceptions && !observes))
      continue;
    bool is_quick = function.hasOptNone() || (machine.getOptLevel() == CodeGenOptLevel::None && !is_for_linker);
    if (is_quick && !observes) {
      constrain_comparisons(function, constrainer);
      continue;
    }
    const TargetLowering &target = *machine.getSubtargetImpl(function)->getTargetLowering();
    SmallVector<WeakTrackingVH> superseded;
    for (Instruction &instruction : make_early_inc_range(instructions(function)))
      if (!is_quick && isa<FPMathOperator>(instruction) && instruction.getType()->isFPOrFPVectorTy())
        if (Value *replacement = lowered(instruction, target)) {
          instruction.replaceAllUsesWith(replacement);
          superseded.push_back(&instruction);
        }
    RecursivelyDeleteTriviallyDeadInstructions(superseded);
    if (!is_quick)
      expand_rounding(function, target);
    if (machine.getTargetTriple().isX86())
      widen_comparisons_of_pairs(function);
    for (Instruction &instruction : make_early_inc_range(instructions(function)))
      if ((observes || is_for_linker || may_signal(instruction)) && !is_scalable(instruction))
        constrainer.constrain(instruction, observes ? Constraint::Ordered : Constraint::Placed);
    split_rare_vectors(function);
    if (machine.getTargetTriple().isAArch64() && function.hasFnAttribute(Attribute::VScaleRange))
      split_for_neon(function);
    function.addFnAttr(Attribute::StrictFP);
    admit_effects(function);
  }
}
