// What InstCombine would do for an ordinary floating-point instruction, as far as that adds no operation to any path.

#pragma once

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/IntrinsicInst.h"

/// Whether `cheapen`, or with `folds` also `fold`, could do anything for the operation.
bool may_simplify(const llvm::ConstrainedFPIntrinsic &operation, bool folds);

/// Replaces the operation by its value in the default mode, if that is known.
bool fold(llvm::Instruction &operation, const llvm::TargetLibraryInfo &library);

/// Looks for a cheaper form that is the same in every mode. Gives the instruction that is left in its place, if any.
llvm::Instruction *cheapen(llvm::Instruction &operation);
