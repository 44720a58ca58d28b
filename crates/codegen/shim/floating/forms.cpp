#include "forms.h"

#include "llvm/IR/FPEnv.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/NoFolder.h"

using namespace llvm;

static bool is_movable(Constraint constraint) {
  return constraint == Constraint::Guarded || constraint == Constraint::GuardedInAnyMode;
}

static RoundingMode rounding_of(Constraint constraint) {
  return constraint == Constraint::Guarded ? RoundingMode::NearestTiesToEven : RoundingMode::Dynamic;
}

/// With `ebIgnore` LLVM simplifies the intrinsic as it would the instruction. It is still not speculatable.
static fp::ExceptionBehavior exceptions_of(Constraint constraint) {
  return is_movable(constraint) ? fp::ebIgnore : constraint == Constraint::Placed ? fp::ebMayTrap : fp::ebStrict;
}

User::op_range inputs_of(Instruction &instruction) {
  auto *call = dyn_cast<CallBase>(&instruction);
  return call ? call->args() : instruction.operands();
}

void supersede(Instruction &old, Value *replacement) {
  if (isa<Instruction>(replacement) && !replacement->hasName())
    replacement->takeName(&old);
  old.replaceAllUsesWith(replacement);
  old.eraseFromParent();
}

bool is_signaling_comparison(const Instruction &instruction) {
  auto *comparison = dyn_cast<FCmpInst>(&instruction);
  return comparison && !comparison->isCommutative();
}

bool may_signal(const Instruction &instruction) {
  if (isa<SIToFPInst, UIToFPInst>(instruction))
    return false;
  if (auto *call = dyn_cast<CallInst>(&instruction); call && !isa<IntrinsicInst>(call))
    return call->getType()->isFPOrFPVectorTy() && call->doesNotAccessMemory();
  return getConstrainedIntrinsicID(instruction) != Intrinsic::not_intrinsic;
}

bool has_constraint(const ConstrainedFPIntrinsic &operation, Constraint constraint) {
  return operation.doesNotAccessMemory() == is_movable(constraint) &&
         operation.getExceptionBehavior() == exceptions_of(constraint) &&
         operation.getRoundingMode().value_or(rounding_of(constraint)) == rounding_of(constraint);
}

Instruction *Constrainer::constrain(Instruction &operation, Constraint constraint) {
  Intrinsic::ID id = getConstrainedIntrinsicID(operation);
  auto *comparison = dyn_cast<FCmpInst>(&operation);
  if (id == Intrinsic::not_intrinsic ||
      (comparison && is_contained({FCmpInst::FCMP_FALSE, FCmpInst::FCMP_TRUE}, comparison->getPredicate())))
    return &operation;
  if (is_signaling_comparison(operation))
    id = Intrinsic::experimental_constrained_fcmps;

  LLVMContext &context = operation.getContext();
  SmallVector<Value *, 5> arguments(inputs_of(operation));
  Type *last_input = arguments.back()->getType();
  auto add_word = [&](StringRef word) {
    arguments.push_back(MetadataAsValue::get(context, MDString::get(context, word)));
  };
  if (comparison)
    add_word(CmpInst::getPredicateName(comparison->getPredicate()));
  if (Intrinsic::hasConstrainedFPRoundingModeOperand(id))
    add_word(*convertRoundingModeToStr(rounding_of(constraint)));
  add_word(*convertExceptionBehaviorToStr(exceptions_of(constraint)));

  IRBuilder<NoFolder> b(&operation);
  Function *&declaration = declarations[{id, operation.getType(), last_input}];
  CallInst *call =
      declaration ? b.CreateCall(declaration, arguments) : b.CreateIntrinsic(operation.getType(), id, arguments);
  declaration = call->getCalledFunction();
  call->addFnAttr(Attribute::StrictFP);
  // LLVM would fold an exact result, though it may be one that the underflow mode flushes to zero.
  if (call->getFunction()->hasFnAttribute(ANY_MODE))
    call->addFnAttr(Attribute::NoBuiltin);
  if (is_movable(constraint))
    call->setDoesNotAccessMemory();
  if (isa<FPMathOperator>(call) && isa<FPMathOperator>(operation))
    call->copyFastMathFlags(&operation);
  supersede(operation, call);
  return call;
}

/// A constrained comparison cannot hold fast-math flags, so the selection of a maximum or minimum holds them for it.
static void recover_flags(Instruction &comparison) {
  auto *choice = comparison.hasOneUse() ? dyn_cast<SelectInst>(comparison.user_back()) : nullptr;
  auto is_chosen = [&](Value *operand) { return is_contained(choice->operand_values(), operand); };
  if (choice && all_of(comparison.operand_values(), is_chosen))
    comparison.copyFastMathFlags(choice);
}

static Value *ordinary_instruction(IRBuilder<NoFolder> &b, unsigned opcode, ConstrainedFPIntrinsic &operation) {
  Value *first = operation.getArgOperand(0), *second = operation.getArgOperand(1);
  if (auto *comparison = dyn_cast<ConstrainedFPCmpIntrinsic>(&operation))
    return b.CreateFCmp(comparison->getPredicate(), first, second);
  if (Instruction::isCast(opcode))
    return b.CreateCast(Instruction::CastOps(opcode), first, operation.getType());
  return b.CreateBinOp(Instruction::BinaryOps(opcode), first, second);
}

static Value *ordinary_form(ConstrainedFPIntrinsic &operation) {
  IRBuilder<NoFolder> b(&operation);
  SmallVector<Value *, 3> inputs(operation.arg_begin(), operation.arg_begin() + operation.getNonMetadataArgCount());
  switch (operation.getIntrinsicID()) {
#define INSTRUCTION(NAME, INPUTS, ROUNDS, CONSTRAINED)                                                                 \
  case Intrinsic::CONSTRAINED:                                                                                         \
    return ordinary_instruction(b, Instruction::NAME, operation);
#define FUNCTION(NAME, INPUTS, ROUNDS, CONSTRAINED)                                                                    \
  case Intrinsic::CONSTRAINED:                                                                                         \
    return b.CreateIntrinsic(operation.getType(), Intrinsic::NAME, inputs);
#include "llvm/IR/ConstrainedOps.def"
  default:
    llvm_unreachable("the table has every constrained intrinsic");
  }
}

Instruction *relax(ConstrainedFPIntrinsic &operation) {
  auto *ordinary = cast<Instruction>(ordinary_form(operation));
  if (isa<FPMathOperator>(ordinary) && isa<FPMathOperator>(operation))
    ordinary->copyFastMathFlags(&operation);
  supersede(operation, ordinary);
  if (isa<FCmpInst>(ordinary))
    recover_flags(*ordinary);
  return ordinary;
}
