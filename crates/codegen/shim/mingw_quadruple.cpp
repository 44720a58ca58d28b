#include "mingw_quadruple.h"

#include "floating/forms.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace {

class Caller {
public:
  explicit Caller(Instruction &operation) : operation(operation), builder(&operation) {
    builder.setIsFPConstrained(operation.getFunction()->hasFnAttribute(Attribute::StrictFP));
  }

  Value *replacement();

private:
  Instruction &operation;
  IRBuilder<> builder;

  Value *for_lane(ArrayRef<Value *> inputs);
  Value *for_intrinsic(Intrinsic::ID id, ArrayRef<Value *> inputs);
  Value *extend(Value *real);
  Value *convert(Value *integer, bool is_signed);
  Value *call(const Twine &name, ArrayRef<Value *> inputs);
  Value *temporary(Type *type);
};

} // namespace

static bool is_a_call_to_the_back_end(const Instruction &instruction) {
  if (!instruction.getType()->getScalarType()->isFP128Ty())
    return false;
  if (auto *intrinsic = dyn_cast<IntrinsicInst>(&instruction)) {
    Intrinsic::ID id = intrinsic->getIntrinsicID();
    return isa<ConstrainedFPIntrinsic>(intrinsic) ||
           is_contained({Intrinsic::fma, Intrinsic::fmuladd, Intrinsic::minnum, Intrinsic::maxnum, Intrinsic::minimumnum,
                         Intrinsic::maximumnum, Intrinsic::sqrt, Intrinsic::powi, Intrinsic::ldexp},
                        id);
  }
  return isa<BinaryOperator, FPExtInst, SIToFPInst, UIToFPInst>(instruction);
}

Value *Caller::temporary(Type *type) {
  BasicBlock &entry = operation.getFunction()->getEntryBlock();
  AllocaInst *place = IRBuilder<>(&entry, entry.begin()).CreateAlloca(type);
  place->setAlignment(Align(16));
  builder.CreateLifetimeStart(place);
  return place;
}

Value *Caller::call(const Twine &name, ArrayRef<Value *> inputs) {
  Type *quadruple = Type::getFP128Ty(builder.getContext());
  SmallVector<Value *> arguments{temporary(quadruple)};
  for (Value *input : inputs) {
    bool is_wide = input->getType()->getPrimitiveSizeInBits() > 64;
    arguments.push_back(is_wide ? temporary(input->getType()) : input);
    if (is_wide)
      builder.CreateStore(input, arguments.back());
  }
  auto types = map_to_vector(arguments, [](Value *argument) { return argument->getType(); });
  FunctionType *type = FunctionType::get(builder.getVoidTy(), types, false);
  builder.CreateCall(operation.getModule()->getOrInsertFunction(name.str(), type), arguments);
  Value *result = builder.CreateLoad(quadruple, arguments[0]);
  for (Value *argument : arguments)
    if (argument->getType()->isPointerTy())
      builder.CreateLifetimeEnd(argument);
  return result;
}

Value *Caller::extend(Value *real) {
  if (real->getType()->is16bitFPTy())
    real = builder.CreateFPExt(real, builder.getFloatTy());
  Type *type = real->getType();
  return call(Twine("__extend") + (type->isFloatTy() ? "sf" : type->isDoubleTy() ? "df" : "xf") + "tf2", real);
}

Value *Caller::convert(Value *integer, bool is_signed) {
  bool is_wide = integer->getType()->getIntegerBitWidth() > 64;
  integer = builder.CreateIntCast(integer, builder.getIntNTy(is_wide ? 128 : 64), is_signed);
  return call(Twine("__float") + (is_signed ? "" : "un") + (is_wide ? "ti" : "di") + "tf", integer);
}

Value *Caller::for_intrinsic(Intrinsic::ID id, ArrayRef<Value *> inputs) {
  switch (id) {
  case Intrinsic::fmuladd:
    return call("__addtf3", {call("__multf3", inputs.take_front(2)), inputs[2]});
  case Intrinsic::minnum:
  case Intrinsic::minimumnum:
    return call("fminq", inputs);
  case Intrinsic::maxnum:
  case Intrinsic::maximumnum:
    return call("fmaxq", inputs);
  case Intrinsic::powi:
    return call("__powitf2", inputs);
  default:
    return call(Intrinsic::getBaseName(id).rsplit('.').second + "q", inputs);
  }
}

Value *Caller::for_lane(ArrayRef<Value *> inputs) {
  switch (operation.getOpcode()) {
  case Instruction::FAdd:
    return call("__addtf3", inputs);
  case Instruction::FSub:
    return call("__subtf3", inputs);
  case Instruction::FMul:
    return call("__multf3", inputs);
  case Instruction::FDiv:
    return call("__divtf3", inputs);
  case Instruction::FRem:
    return call("fmodq", inputs);
  case Instruction::FPExt:
    return extend(inputs[0]);
  case Instruction::SIToFP:
  case Instruction::UIToFP:
    return convert(inputs[0], isa<SIToFPInst>(operation));
  default:
    return for_intrinsic(cast<IntrinsicInst>(operation).getIntrinsicID(), inputs);
  }
}

Value *Caller::replacement() {
  SmallVector<Value *> inputs(inputs_of(operation));
  auto *vector = dyn_cast<FixedVectorType>(operation.getType());
  if (!vector)
    return for_lane(inputs);
  Value *result = PoisonValue::get(vector);
  for (unsigned lane = 0; lane < vector->getNumElements(); ++lane) {
    auto of_lane = [&](Value *input) {
      return input->getType()->isVectorTy() ? builder.CreateExtractElement(input, lane) : input;
    };
    result = builder.CreateInsertElement(result, for_lane(map_to_vector(inputs, of_lane)), lane);
  }
  return result;
}

void call_for_quadruple_results(Module &module) {
  for (Function &function : module)
    for (Instruction &instruction : make_early_inc_range(instructions(function))) {
      if (!is_a_call_to_the_back_end(instruction))
        continue;
      // A call keeps its place among the changes of the modes, and so needs no constraint.
      auto *constrained = dyn_cast<ConstrainedFPIntrinsic>(&instruction);
      Instruction &operation = constrained ? *relax(*constrained) : instruction;
      operation.replaceAllUsesWith(Caller(operation).replacement());
      operation.eraseFromParent();
    }
}
