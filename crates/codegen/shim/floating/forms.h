// LLVM takes a floating-point instruction to have no effect, and so runs it where the program does not. It never does
// that to a constrained intrinsic, but its vectorizers know only the instructions. This changes one into the other.

#pragma once

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/IntrinsicInst.h"

/// The attribute of a function that may run after a change of the rounding or underflow mode. `emit/function.rs` sets
/// it.
inline constexpr char ANY_MODE[] = "rflang-any-rounding-mode";

/// What is known of an operation that is a constrained intrinsic.
enum class Constraint {
  /// It may be merged with its like, folded, removed or delayed, but never run on a new path.
  Guarded,
  /// The same, in a rounding mode that a caller has chosen.
  GuardedInAnyMode,
  /// For the back end and the linker: it may be removed, but stays on its side of any call.
  Placed,
  /// It reads the modes and sets the flags, and runs as written.
  Ordered,
};

/// Replaces instructions by constrained intrinsics, whose declarations it remembers.
class Constrainer {
public:
  /// Leaves alone what has no constrained form. Gives whatever now stands in the place of `operation`.
  llvm::Instruction *constrain(llvm::Instruction &operation, Constraint constraint);

private:
  llvm::DenseMap<std::tuple<llvm::Intrinsic::ID, llvm::Type *, llvm::Type *>, llvm::Function *> declarations;
};

bool has_constraint(const llvm::ConstrainedFPIntrinsic &operation, Constraint constraint);

/// Replaces a constrained intrinsic by the ordinary instruction.
llvm::Instruction *relax(llvm::ConstrainedFPIntrinsic &operation);

/// Whether an ordinary instruction can signal INVALID, DIVIDE_BY_ZERO or OVERFLOW.
bool may_signal(const llvm::Instruction &instruction);

/// Whether it compares for order, which any NaN makes invalid (F2023 Table 17.1).
bool is_signaling_comparison(const llvm::Instruction &instruction);

/// The operands of an instruction, or the arguments of a call.
llvm::User::op_range inputs_of(llvm::Instruction &instruction);

/// Puts `replacement`, which has been inserted, in the place of `old`.
void supersede(llvm::Instruction &old, llvm::Value *replacement);
