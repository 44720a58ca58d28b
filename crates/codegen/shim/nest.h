#pragma once

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/Dominators.h"

/// The iterations of an outer loop that are run at once.
constexpr unsigned LANES = 4;
/// Shorter recurrences overlap in the processor anyway.
constexpr unsigned SHORTEST_RECURRENCE = 12;

/// The memory that one load or store reaches in an iteration of the outer loop.
struct Footprint {
  /// The first address, and the bytes from there to the least and to just after the greatest.
  const llvm::SCEV *first, *below, *above;
  /// The bytes by which it moves with each iteration of the outer loop, and of the loop that holds the access.
  const llvm::SCEV *outer_step, *inner_step;
};

/// A store that might change what a load reads ahead of its time.
struct Hazard {
  Footprint store, load;
  /// Whether the store comes before the inner loop.
  bool is_earlier;
};

/// An inner loop that only reads memory, with what it takes to run it ahead of the outer loop.
struct Nest {
  llvm::Loop &inner, &outer;
  llvm::LoopInfo &loops;
  llvm::DominatorTree &dominators;
  llvm::ScalarEvolution &evolution;

  /// The iterations after the first of the inner loop, and those after the current one of the outer loop.
  const llvm::SCEV *inner_repeats = nullptr, *outer_rest = nullptr;
  /// The blocks of the inner loop, each after those that branch to it.
  llvm::SmallVector<llvm::BasicBlock *> blocks;
  /// The values that the rest of the outer loop takes from the inner one.
  llvm::SmallVector<llvm::PHINode *> results;
  /// The instructions of the outer loop, at any depth, that the results depend on.
  llvm::SetVector<llvm::Instruction *> needed;
  /// Those of them that differ from lane to lane.
  llvm::SmallPtrSet<llvm::Value *, 32> varying;
  /// Of the varying loads.
  llvm::DenseMap<llvm::Instruction *, Footprint> footprints;
  /// Of the outer loop's induction variables.
  llvm::DenseMap<llvm::Instruction *, const llvm::SCEV *> steps;
  llvm::SmallVector<Hazard> hazards;

  Nest(llvm::Loop &inner, llvm::LoopInfo &loops, llvm::DominatorTree &dominators, llvm::ScalarEvolution &evolution)
      : inner(inner), outer(*inner.getParentLoop()), loops(loops), dominators(dominators), evolution(evolution) {}

  /// Fills in the above, if the inner loop can be run ahead.
  bool analyze(llvm::AAResults &aliases);
  bool is_conditional(const llvm::BasicBlock *block) const;

private:
  bool has_simple_control();
  bool find_needed();
  bool find_varying();
  bool can_widen(llvm::Instruction &instruction) const;
  bool find_hazards(llvm::AAResults &aliases);
  std::optional<Footprint> footprint(llvm::Instruction &access) const;
  std::optional<Footprint> joined(const Footprint &one, const Footprint &other) const;
  bool add_hazard(const Hazard &hazard);
  bool is_available(const llvm::SCEV *value) const;
};
