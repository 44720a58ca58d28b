#include "iteration_order.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/LoopAccessAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

static SmallVector<Instruction *> accesses_in_order(Loop &loop, LoopInfo &loops) {
  SmallVector<Instruction *> accesses;
  LoopBlocksRPO blocks(&loop);
  blocks.perform(&loops);
  for (BasicBlock *block : blocks)
    for (Instruction &instruction : *block)
      if (isa<LoadInst, StoreInst>(instruction))
        accesses.push_back(&instruction);
  return accesses;
}

/// Within one iteration.
static bool may_conflict(Instruction *one, Instruction *other, AAResults &aliases, ScalarEvolution &evolution) {
  MemoryLocation first = MemoryLocation::get(one), second = MemoryLocation::get(other);
  if ((isa<LoadInst>(one) && isa<LoadInst>(other)) || aliases.isNoAlias(first, second))
    return false;
  auto distance = evolution.computeConstantDifference(evolution.getSCEV(getLoadStorePointerOperand(one)),
                                                      evolution.getSCEV(getLoadStorePointerOperand(other)));
  return !distance || distance->abs().ult(std::max<uint64_t>(first.Size.getValue(), second.Size.getValue()));
}

static bool would_be_reordered(Loop &loop, LoopInfo &loops, FunctionAnalysisManager &analyses) {
  SmallVector<Instruction *> accesses = accesses_in_order(loop, loops);
  if (accesses.empty() || none_of(drop_end(accesses), IsaPred<StoreInst>))
    return false;
  Function &function = *loop.getHeader()->getParent();
  auto &evolution = analyses.getResult<ScalarEvolutionAnalysis>(function);
  auto &aliases = analyses.getResult<AAManager>(function);
  LoopAccessInfoManager infos = LoopAccessAnalysis().run(function, analyses);
  const LoopAccessInfo &info = infos.getInfo(loop);
  PredicatedScalarEvolution predicated(info.getPSE());
  InterleavedAccessInfo groups(predicated, &loop, &analyses.getResult<DominatorTreeAnalysis>(function), &loops, &info);
  groups.analyzeInterleaving(
      analyses.getResult<TargetIRAnalysis>(function).enableMaskedInterleavedAccessVectorization());
  for (auto [own, access] : enumerate(accesses)) {
    auto *group = groups.getInterleaveGroup(access);
    size_t joined = group ? find(accesses, group->getInsertPos()) - accesses.begin() : own;
    for (size_t passed = std::min(own, joined) + 1; passed < std::max(own, joined); ++passed)
      if (may_conflict(access, accesses[passed], aliases, evolution))
        return true;
  }
  return false;
}

PreservedAnalyses IterationOrderPass::run(Function &function, FunctionAnalysisManager &analyses) {
  auto &loops = analyses.getResult<LoopAnalysis>(function);
  bool has_changed = false;
  for (Loop *loop : loops.getLoopsInPreorder()) {
    if (!loop->isInnermost() || !loop->isAnnotatedParallel() || !would_be_reordered(*loop, loops, analyses))
      continue;
    loop->setLoopID(
        makePostTransformationMetadata(function.getContext(), loop->getLoopID(), {"llvm.loop.parallel_accesses"}, {}));
    has_changed = true;
  }
  return has_changed ? PreservedAnalyses::allInSet<CFGAnalyses>() : PreservedAnalyses::all();
}
