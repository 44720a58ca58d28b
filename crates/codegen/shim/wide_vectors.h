#pragma once

#include "llvm/IR/PassManager.h"

/// Has functions that might gain from AVX2 optimised for it, and sets a copy of each aside. It runs after inlining.
struct WidenPass : llvm::PassInfoMixin<WidenPass> {
  /// Whether the copies for older processors are vectorized too, which takes much longer.
  bool is_thorough;

  explicit WidenPass(bool is_thorough) : is_thorough(is_thorough) {}
  llvm::PreservedAnalyses run(llvm::Module &module, llvm::ModuleAnalysisManager &modules);
};

/// After vectorization, keeps both versions of the functions that did gain, and one of the others.
struct DispatchPass : llvm::PassInfoMixin<DispatchPass> {
  llvm::PreservedAnalyses run(llvm::Module &module, llvm::ModuleAnalysisManager &modules);
  static bool isRequired() { return true; }
};

/// LLVM takes gathers and scatters to be cheap wherever x86 has them. They are microcode on AMD's processors, and on
/// Intel's since the mitigation of Gather Data Sampling, so separate loads and stores are quicker.
struct AvoidGathersPass : llvm::PassInfoMixin<AvoidGathersPass> {
  llvm::PreservedAnalyses run(llvm::Module &module, llvm::ModuleAnalysisManager &modules);
};
