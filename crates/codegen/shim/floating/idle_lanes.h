// A vector operation computes every lane, also those that a condition has switched off and those that only fill the
// register. What is here gives such lanes operands that signal nothing.

#pragma once

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Instruction.h"

#include <optional>

/// Protects the operations of one block, in their order. Most need no mask of their own: once the inputs are zero in
/// the idle lanes, so are their sums and products.
class IdleLanes {
public:
  /// `active` is true in the lanes for which the program runs the block.
  explicit IdleLanes(llvm::Value *active) : active(active) {}

  /// `accumulator` is an operand that must stay as it is for a reduction to be recognised, or null.
  void protect(llvm::Instruction &operation, llvm::Value *accumulator = nullptr);

  /// The selections that it has inserted.
  llvm::SmallVector<llvm::Instruction *> masks;

private:
  llvm::Value *active;
  /// What a value is in the idle lanes.
  llvm::DenseMap<llvm::Value *, llvm::APFloat> idle_values;
  /// Each value with zeros, and with ones, in the idle lanes.
  llvm::DenseMap<std::pair<llvm::Value *, unsigned>, llvm::Value *> masked_values;

  std::optional<llvm::APFloat> idle_value(llvm::Value *value) const;
  void mask(llvm::Instruction &operation, llvm::Use &operand, unsigned filler);
  bool try_filler(llvm::Instruction &operation, unsigned filler);
};
