// The loop vectorizer compares a vector loop with scalar code. But a loop over double complex values that it leaves
// alone is not scalar: the vectorizer of straight-line code puts the two parts of each value in one register. This
// compares the target's costs of those two forms. It only chooses, so either answer is sound.

#include "complex_pairs.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

static const unsigned PART_BYTES = 8;
static const auto THROUGHPUT = TargetTransformInfo::TCK_RecipThroughput;

namespace {

/// What the iterations that fill a vector cost in each form. The sums are of both parts, so they count each cost twice.
class Comparison {
public:
  Comparison(const Loop &loop, ScalarEvolution &evolution, const TargetTransformInfo &target, unsigned lanes)
      : loop(loop), evolution(evolution), target(target), lanes(lanes),
        part(Type::getDoubleTy(loop.getHeader()->getContext())) {}

  /// False if the loop does something whose cost in pairs is not known.
  bool add(Instruction &instruction);
  /// How many pairs can share a register. They must be adjacent, and a product of a product would need many shuffles.
  unsigned pairs_together() const { return has_only_pairs && !multiplies_products ? lanes / 2 : 1; }
  bool prefers_pairs() const { return stores_pairs && in_pairs / pairs_together() < in_vectors; }

private:
  const Loop &loop;
  ScalarEvolution &evolution;
  const TargetTransformInfo &target;
  unsigned lanes;
  Type *part;
  InstructionCost in_vectors = 0, in_pairs = 0;
  bool stores_pairs = false, has_only_pairs = true, multiplies_products = false;
  SmallPtrSet<Value *, 16> from_products;

  FixedVectorType *vector(unsigned count) const { return FixedVectorType::get(part, count); }
  InstructionCost access_cost(unsigned opcode, Type *type) const {
    return target.getMemoryOpCost(opcode, type, Align(PART_BYTES), 0, THROUGHPUT);
  }
  void add_access(Instruction &access);
};

void Comparison::add_access(Instruction &access) {
  const SCEV *address = evolution.getSCEV(getLoadStorePointerOperand(&access));
  if (evolution.isLoopInvariant(address, &loop))
    return;
  auto *moving = dyn_cast<SCEVAddRecExpr>(address);
  auto *step = moving ? dyn_cast<SCEVConstant>(moving->getOperand(1)) : nullptr;
  unsigned opcode = access.getOpcode();
  bool is_store = isa<StoreInst>(access);
  if (step && step->getAPInt().abs() == PART_BYTES) {
    has_only_pairs = false;
    in_vectors += 2 * access_cost(opcode, vector(lanes));
    in_pairs += 2 * lanes * access_cost(opcode, part);
    return;
  }
  in_pairs += lanes * access_cost(opcode, vector(2));
  if (step && step->getAPInt().abs() == 2 * PART_BYTES) {
    stores_pairs |= is_store;
    in_vectors += target.getInterleavedMemoryOpCost(opcode, vector(2 * lanes), 2, {0, 1}, Align(PART_BYTES), 0);
    return;
  }
  has_only_pairs = false;
  APInt all = APInt::getAllOnes(lanes);
  in_vectors += 2 * (lanes * access_cost(opcode, part) +
                     target.getScalarizationOverhead(vector(lanes), all, !is_store, is_store, THROUGHPUT));
}

bool Comparison::add(Instruction &instruction) {
  if (isa<LoadInst, StoreInst>(instruction)) {
    if (getLoadStoreType(&instruction) == part)
      add_access(instruction);
    return true;
  }
  unsigned opcode = instruction.getOpcode();
  // A choice that holds for the whole loop is the same branch or blend in either form.
  if (auto *choice = dyn_cast<SelectInst>(&instruction); choice && loop.isLoopInvariant(choice->getCondition()))
    return true;
  if (!is_contained<unsigned>({Instruction::FAdd, Instruction::FSub, Instruction::FMul, Instruction::FNeg}, opcode))
    return !isa<FPMathOperator>(instruction) || isa<PHINode>(instruction);
  bool uses_product = any_of(instruction.operand_values(), [&](Value *it) { return from_products.contains(it); });
  multiplies_products |= uses_product && opcode == Instruction::FMul;
  if (uses_product || opcode == Instruction::FMul)
    from_products.insert(&instruction);
  in_vectors += 2 * target.getArithmeticInstrCost(opcode, vector(lanes), THROUGHPUT);
  in_pairs += lanes * target.getArithmeticInstrCost(opcode, vector(2), THROUGHPUT);
  return true;
}

} // namespace

PreservedAnalyses ComplexPairsPass::run(Function &function, FunctionAnalysisManager &analyses) {
  auto &target = analyses.getResult<TargetIRAnalysis>(function);
  unsigned lanes = target.getRegisterBitWidth(TargetTransformInfo::RGK_FixedWidthVector).getFixedValue() / 64;
  for (Loop *loop : analyses.getResult<LoopAnalysis>(function).getLoopsInPreorder()) {
    if (lanes < 2 || !loop->isInnermost() || hasVectorizeTransformation(loop) != TM_Unspecified)
      continue;
    Comparison comparison(*loop, analyses.getResult<ScalarEvolutionAnalysis>(function), target, lanes);
    auto is_known = [&](BasicBlock *block) {
      return all_of(*block, [&](Instruction &it) { return comparison.add(it); });
    };
    if (!all_of(loop->blocks(), is_known) || !comparison.prefers_pairs())
      continue;
    addStringMetadataToLoop(loop, "llvm.loop.vectorize.width", 1);
    // Interleaved, neighbouring values are stored together, and so may share a wider register.
    addStringMetadataToLoop(loop, "llvm.loop.interleave.count", comparison.pairs_together());
  }
  return PreservedAnalyses::all();
}
