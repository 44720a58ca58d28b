// Optimisation records: remarks in the formats that LLVM's tools read.

#include "shim.h"

#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/LLVMRemarkStreamer.h"
#include "llvm/Remarks/RemarkStreamer.h"

using namespace llvm;

struct Record {
  std::string bytes;
  raw_string_ostream stream{bytes};
};

/// Null after an error. `rflang_end_record` must follow while the context lives.
extern "C" Record *rflang_start_record(LLVMContextRef context, const char *passes, const char *format, Sink errors) {
  auto record = std::make_unique<Record>();
  if (Error error = setupLLVMOptimizationRemarks(*unwrap(context), record->stream, passes, format, false)) {
    finalizeLLVMOptimizationRemarks(*unwrap(context));
    errors(toString(std::move(error)));
    return nullptr;
  }
  return record.release();
}

/// For a pass that is not LLVM's.
extern "C" void rflang_record_remark(LLVMContextRef context, bool is_done, const char *pass, const char *function,
                                     const char *file, unsigned line, unsigned column, const char *text) {
  remarks::RemarkStreamer &streamer = *unwrap(context)->getMainRemarkStreamer();
  if (!streamer.matchesFilter(pass))
    return;
  remarks::Remark remark;
  remark.RemarkType = is_done ? remarks::Type::Passed : remarks::Type::Missed;
  remark.PassName = pass;
  remark.RemarkName = is_done ? "Done" : "Missed";
  remark.FunctionName = function;
  if (line)
    remark.Loc = remarks::RemarkLocation{file, line, column};
  remark.Args.emplace_back();
  remark.Args.back().Key = "String";
  remark.Args.back().Val = text;
  streamer.getSerializer().emit(remark);
}

extern "C" void rflang_end_record(LLVMContextRef context, Record *record, Sink sink) {
  finalizeLLVMOptimizationRemarks(*unwrap(context));
  sink(record->bytes);
  delete record;
}
