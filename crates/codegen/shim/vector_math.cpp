#include "vector_math.h"
#include "floating/forms.h"

#include "llvm/Analysis/VectorUtils.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

static const unsigned MOST_LANES = 16;

#define VERSION(SCALAR, VECTOR, LANES, INPUTS)                                                                         \
  VecDesc("llvm." SCALAR, VECTOR, ElementCount::getFixed(LANES), false, "_ZGV_LLVM_N" #LANES INPUTS, {})
#define GLIBC_VERSIONS(NAME)                                                                                           \
  VERSION(NAME ".f64", "_ZGVbN2v_" NAME, 2, "v"), VERSION(NAME ".f64", "_ZGVdN4v_" NAME, 4, "v"),                      \
      VERSION(NAME ".f32", "_ZGVbN4v_" NAME "f", 4, "v"), VERSION(NAME ".f32", "_ZGVdN8v_" NAME "f", 8, "v")

/// Each has its guard in the runtime's `intrinsic/vector`, which also has a power of its own.
static const VecDesc GLIBC_2_22[] = {GLIBC_VERSIONS("exp"),
                                     GLIBC_VERSIONS("log"),
                                     GLIBC_VERSIONS("sin"),
                                     GLIBC_VERSIONS("cos"),
                                     VERSION("pow.f32", "_ZGVbN4vv_powf", 4, "vv"),
                                     VERSION("pow.f32", "_ZGVdN8vv_powf", 8, "vv"),
                                     VERSION("pow.f64", "_ZGVbN2vv_pow", 2, "vv"),
                                     VERSION("pow.f64", "rflang2_power_4", 4, "vv")};
static const VecDesc GLIBC_2_35[] = {GLIBC_VERSIONS("tan")};

TargetLibraryInfoImpl library_of(const Triple &triple, VectorLibrary library, bool is_portable) {
  if (library != VectorLibrary::LIBMVEC || triple.getArch() != Triple::x86_64)
    return TargetLibraryInfoImpl(triple, library);
  TargetLibraryInfoImpl functions(triple);
  functions.addVectorizableFunctions(GLIBC_2_22);
  if (!is_portable)
    functions.addVectorizableFunctions(GLIBC_2_35);
  return functions;
}

static bool has(const Function &function, const TargetMachine &machine, StringRef feature) {
  return machine.getSubtargetImpl(function)->checkFeatures(feature);
}

/// The widest vector that the function passes in one register.
static unsigned register_bits(const Function &function, const TargetMachine &machine) {
  return has(function, machine, "+avx512f") ? 512 : has(function, machine, "+avx") ? 256 : 128;
}

namespace {

class Fitter {
public:
  Fitter(Module &module, const TargetLibraryInfo &library) : module(module), library(library) {}

  /// The scalar function that a call computes in each lane, if the library has vector versions of it.
  Function *scalar_version(CallInst &call);
  void fit(CallInst &call, Function &scalar, unsigned widest_bits);

private:
  Module &module;
  const TargetLibraryInfo &library;

  StringRef vector_name(const Function &scalar, unsigned lanes) const {
    return library.getVectorizedFunction(scalar.getName(), ElementCount::getFixed(lanes));
  }
  Value *call_vector(IRBuilder<> &b, Function &scalar, SmallVector<Value *> arguments);
};

Function *Fitter::scalar_version(CallInst &call) {
  auto *type = dyn_cast<FixedVectorType>(call.getType());
  Function *callee = call.getCalledFunction();
  auto is_alike = [&](Value *argument) { return argument->getType() == type; };
  if (!type || !callee || !type->isFPOrFPVectorTy() || !all_of(call.args(), is_alike))
    return nullptr;
  if (Intrinsic::ID id = callee->getIntrinsicID()) {
    Type *real = type->getElementType();
    bool is_known = isTriviallyVectorizable(id) && getConstrainedIntrinsicID(call) &&
                    library.isFunctionVectorizable(Intrinsic::getNameNoUnnamedTypes(id, real));
    return is_known ? Intrinsic::getOrInsertDeclaration(&module, id, real) : nullptr;
  }
  for (Function &scalar : module)
    if (scalar.isDeclaration() && vector_name(scalar, type->getNumElements()) == callee->getName())
      return &scalar;
  return nullptr;
}

Value *Fitter::call_vector(IRBuilder<> &b, Function &scalar, SmallVector<Value *> arguments) {
  auto *type = cast<FixedVectorType>(arguments.front()->getType());
  auto declare = [&](const Twine &name) {
    SmallVector<Type *> parameters(map_range(arguments, [](Value *argument) { return argument->getType(); }));
    return module.getOrInsertFunction(name.str(), FunctionType::get(type, parameters, false));
  };
  StringRef name = vector_name(scalar, type->getNumElements());
  FunctionCallee callee = declare(name);
  if (name.starts_with("_ZGV") && scalar.isIntrinsic() && module.getTargetTriple().getArch() == Triple::x86_64) {
    // Given as an argument, glibc's function is needed only by the programs that use it.
    arguments.push_back(callee.getCallee());
    StringRef function = Intrinsic::getBaseName(scalar.getIntrinsicID()).rsplit('.').second;
    callee = declare("rflang2_" + function + "_f" + Twine(type->getScalarSizeInBits()) + "x" +
                     Twine(type->getNumElements()));
  }
  CallInst *call = b.CreateCall(callee, arguments);
  call->setDoesNotThrow();
  return call;
}

void Fitter::fit(CallInst &call, Function &scalar, unsigned widest_bits) {
  unsigned lanes = cast<FixedVectorType>(call.getType())->getNumElements(), step = 1;
  for (unsigned width = 2; width <= MOST_LANES && width * call.getType()->getScalarSizeInBits() <= widest_bits;
       width *= 2)
    if (lanes % width == 0 && !vector_name(scalar, width).empty())
      step = width;
  IRBuilder<> b(&call);
  b.setFastMathFlags(call.getFastMathFlags());
  SmallVector<Value *> pieces;
  for (unsigned first = 0; first < lanes; first += step) {
    SmallVector<Value *> arguments;
    for (Value *whole : call.args())
      arguments.push_back(step == 1       ? b.CreateExtractElement(whole, first)
                          : step == lanes ? whole
                                          : b.CreateShuffleVector(whole, createSequentialMask(first, step, 0)));
    pieces.push_back(step == 1 ? b.CreateVectorSplat(1, b.CreateCall(&scalar, arguments))
                               : call_vector(b, scalar, arguments));
  }
  supersede(call, pieces.size() == 1 ? pieces.front() : concatenateVectors(b, pieces));
}

} // namespace

PreservedAnalyses FitVectorCallsPass::run(Module &module, ModuleAnalysisManager &modules) {
  auto &analyses = modules.getResult<FunctionAnalysisManagerModuleProxy>(module).getManager();
  for (Function &function : module) {
    if (function.isDeclaration())
      continue;
    Fitter fitter(module, analyses.getResult<TargetLibraryAnalysis>(function));
    for (Instruction &instruction : make_early_inc_range(instructions(function)))
      if (auto *call = dyn_cast<CallInst>(&instruction))
        if (Function *scalar = fitter.scalar_version(*call))
          // The libraries' functions for 256 bits use the instructions of AVX2.
          fitter.fit(*call, *scalar, has(function, machine, "+avx2") ? register_bits(function, machine) : 128);
  }
  return PreservedAnalyses::none();
}

static uint64_t widest_vector(const FunctionType &type) {
  uint64_t widest = 0;
  for (Type *part : type.subtypes())
    if (isa<FixedVectorType>(part))
      widest = std::max(widest, part->getPrimitiveSizeInBits().getFixedValue());
  return widest;
}

void verify_vector_calls(Module &module, const TargetMachine &machine) {
  if (module.getTargetTriple().getArch() != Triple::x86_64)
    return;
  for (Function &callee : module) {
    uint64_t bits = callee.isIntrinsic() ? 0 : widest_vector(*callee.getFunctionType());
    if (bits <= 128)
      continue;
    // What is only declared follows the ABI, which has a register for each vector.
    uint64_t expected = callee.isDeclaration() ? bits : std::min<uint64_t>(bits, register_bits(callee, machine));
    for (User *user : callee.users())
      if (auto *call = dyn_cast<CallBase>(user); call && call->getCalledOperand() == &callee)
        if (Function *caller = call->getFunction(); register_bits(*caller, machine) < expected)
          module.getContext().emitError("'" + caller->getName() + "' calls '" + callee.getName() +
                                        "' with a vector of " + Twine(bits) +
                                        " bits, for which its processor has no register");
  }
}
