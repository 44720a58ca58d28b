// Stores reach the cache in order, and Intel's first-level prefetcher follows only loads. So a loop that fills two
// arrays by turns waits for each of their lines, one after another. A prefetch has no effect but on time, whatever its
// address.

#include "prefetch.h"
#include "addressing.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/IRBuilder.h"

#include <numeric>

using namespace llvm;

static const int64_t LINE = 64;
/// Far enough to hide the second-level cache, which the processor's own prefetcher fills.
static const int64_t DISTANCE = 4 * LINE;

namespace {

/// The accesses of a loop that move through the same lines.
struct Stream {
  const SCEVAddRecExpr *address;
  Instruction *first;
  /// In bytes: the step of an iteration, and how far beyond the first access the others lie.
  int64_t step, reach = 0;
  bool is_read = false;
};

} // namespace

static SmallVector<Stream> streams_of(Loop &loop, ScalarEvolution &evolution) {
  SmallVector<Stream> streams;
  for (BasicBlock *block : loop.blocks())
    for (Instruction &access : make_filter_range(*block, IsaPred<LoadInst, StoreInst>)) {
      auto *address = dyn_cast<SCEVAddRecExpr>(evolution.getSCEV(getLoadStorePointerOperand(&access)));
      auto *step = address && address->getLoop() == &loop ? dyn_cast<SCEVConstant>(address->getOperand(1)) : nullptr;
      if (!step || !address->isAffine() || step->getAPInt().abs().ugt(DISTANCE))
        continue;
      std::optional<APInt> offset;
      Stream *stream = find_if(streams, [&](Stream &it) {
        offset = evolution.computeConstantDifference(address, it.address);
        return offset && offset->abs().ult(std::max(2 * LINE, std::abs(it.step)));
      });
      if (stream == streams.end())
        stream = &streams.emplace_back(Stream{address, &access, step->getAPInt().getSExtValue()});
      else
        stream->reach = std::max(stream->reach, offset->getSExtValue());
      stream->is_read |= isa<LoadInst>(access);
    }
  return streams;
}

/// A load has asked for the line already, and what the outer loop fills again and again is likely to be in the cache.
static bool is_fresh(const Stream &stream, Loop &loop, ScalarEvolution &evolution) {
  if (stream.is_read)
    return false;
  if (Loop *outer = loop.getParentLoop())
    return !evolution.isLoopInvariant(stream.address->getStart(), outer);
  unsigned trips = evolution.getSmallConstantMaxTripCount(&loop);
  return !trips || trips * std::abs(stream.step) > DISTANCE;
}

static void prefetch(const Stream &stream) {
  // For reading, so that no line is taken from a thread that is filling the next part of the array.
  const unsigned FOR_READING = 0, INTO_FIRST_LEVEL = 3, AS_DATA = 1;
  IRBuilder<> b(stream.first);
  for (int64_t offset = 0; offset < std::abs(stream.step) && offset <= stream.reach; offset += LINE) {
    Value *ahead = b.getInt64(offset + (stream.step < 0 ? -DISTANCE : DISTANCE));
    Value *address = b.CreatePtrAdd(getLoadStorePointerOperand(stream.first), ahead);
    b.CreateIntrinsic(Intrinsic::prefetch, {address->getType()},
                      {address, b.getInt32(FOR_READING), b.getInt32(INTO_FIRST_LEVEL), b.getInt32(AS_DATA)});
  }
}

PreservedAnalyses PrefetchPass::run(Function &function, FunctionAnalysisManager &analyses) {
  for (Loop *loop : analyses.getResult<LoopAnalysis>(function).getLoopsInPreorder()) {
    auto stores = [](unsigned sum, BasicBlock *block) { return sum + count_if(*block, IsaPred<StoreInst>); };
    if (!loop->isInnermost() || is_remainder(*loop) || function.hasOptSize() ||
        std::accumulate(loop->block_begin(), loop->block_end(), 0u, stores) < 2)
      continue;
    auto &evolution = analyses.getResult<ScalarEvolutionAnalysis>(function);
    SmallVector<Stream> streams = streams_of(*loop, evolution);
    erase_if(streams, [&](Stream &stream) { return !is_fresh(stream, *loop, evolution); });
    if (streams.size() > 1)
      for_each(streams, prefetch);
  }
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}
