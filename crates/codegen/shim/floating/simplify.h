#pragma once

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/IntrinsicInst.h"

/// Whether `simplify` could do anything for the operation.
bool may_simplify(const llvm::ConstrainedFPIntrinsic &operation);

/// What InstCombine would do for an ordinary floating-point instruction, as far as that adds no operation to any path.
/// Gives the instruction that is left in its place, if any.
llvm::Instruction *simplify(llvm::Instruction &operation, const llvm::TargetLibraryInfo &library);
