// Keeps the optimiser from raising floating-point exceptions that the program does not, and from moving operations past
// a change of mode. Operations are constrained intrinsics all through LLVM's pipeline, except while a pass runs that
// must recognise them. Those passes move nothing to a new path, or are followed by a repair of what they have moved.

#pragma once

#include "llvm/Passes/PassBuilder.h"

/// The attribute of a function that reads the flags or changes the modes. `emit/function.rs` sets it.
inline constexpr char OBSERVES_ENVIRONMENT[] = "rflang-observes-environment";

/// Starts the pipeline by constraining every function, or else only those that observe the environment.
void choose_protected_functions(llvm::PassBuilder &builder, bool keeps_exceptions);

/// Passes that are registered after this see ordinary instructions before the vectorizer and at the very end.
void protect_environment(llvm::PassBuilder &builder, llvm::PassInstrumentationCallbacks &callbacks,
                         llvm::FunctionAnalysisManager &analyses, bool is_for_linker);

/// Constrains the operations of the functions that are protected.
struct ConstrainPass : llvm::PassInfoMixin<ConstrainPass> {
  llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);
  static bool isRequired() { return true; }
};

/// Gives the ordinary instructions back, to a pass that moves none of them.
struct RelaxPass : llvm::PassInfoMixin<RelaxPass> {
  /// Every pass on loops first simplifies them, and that hoists instructions past the exits of a loop that has several.
  /// Such a loop is not vectorized anyway.
  /// Nor are bundles worth seeking in the few iterations that a vector loop leaves over.
  enum Extent { Everything, ForLoopPasses, ForBundles } extent;

  explicit RelaxPass(Extent extent) : extent(extent) {}
  llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);
  static bool isRequired() { return true; }
};

/// After the pipeline, leaves constrained only the functions that observe the environment.
void release_environment(llvm::Module &module);
