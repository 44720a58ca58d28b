// Calls of vector mathematics on x86. The vectorizers choose a function by its number of lanes alone, so that code
// without AVX may get one that expects its argument in a register of AVX.

#pragma once

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/PassManager.h"
#include "llvm/Target/TargetMachine.h"

/// The functions that the vectorizers may call. `is_portable` leaves out those that glibc 2.22 lacks.
llvm::TargetLibraryInfoImpl library_of(const llvm::Triple &triple, llvm::VectorLibrary library, bool is_portable);

/// Divides each call into pieces that fit the caller's registers. Those to glibc go through the runtime, which keeps
/// from it what it would get wrong. It must come after the last change to the processor of a function.
struct FitVectorCallsPass : llvm::PassInfoMixin<FitVectorCallsPass> {
  const llvm::TargetMachine &machine;

  explicit FitVectorCallsPass(const llvm::TargetMachine &machine) : machine(machine) {}
  llvm::PreservedAnalyses run(llvm::Module &module, llvm::ModuleAnalysisManager &analyses);
  static bool isRequired() { return true; }
};

/// Reports an error for each call whose vectors the caller and the callee would pass in different registers.
void verify_vector_calls(llvm::Module &module, const llvm::TargetMachine &machine);
