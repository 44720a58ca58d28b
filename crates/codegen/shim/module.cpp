// LLVM modules: their flags, their diagnostics, linking and bitcode with a summary.

#include "shim.h"

#include "llvm/Analysis/ModuleSummaryAnalysis.h"
#include "llvm/Analysis/ProfileSummaryInfo.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassTimingInfo.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/Regex.h"
#include "llvm/Transforms/IPO/Internalize.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

/// `severity` is a value of `llvm::DiagnosticSeverity`. Line 0 is nowhere.
using Report = void (*)(void *state, int severity, const char *file, unsigned line, unsigned column, const char *text);

namespace {

struct Handler : DiagnosticHandler {
  void *state;
  Report report;
  std::optional<Regex> passed, missed, analysis;

  static bool matches(const std::optional<Regex> &pattern, StringRef pass) { return pattern && pattern->match(pass); }
  bool isPassedOptRemarkEnabled(StringRef pass) const override { return matches(passed, pass); }
  bool isMissedOptRemarkEnabled(StringRef pass) const override { return matches(missed, pass); }
  bool isAnalysisRemarkEnabled(StringRef pass) const override { return matches(analysis, pass); }
  bool isAnyRemarkEnabled() const override { return passed || missed || analysis; }

  bool handleDiagnostics(const DiagnosticInfo &info) override {
    std::string text;
    StringRef file;
    unsigned line = 0, column = 0;
    DiagnosticSeverity severity = info.getSeverity();
    if (auto *remark = dyn_cast<DiagnosticInfoOptimizationBase>(&info)) {
      // A directive is advice, so it is no fault of the program if it cannot be followed.
      bool is_missed = remark->isMissed() || isa<DiagnosticInfoOptimizationFailure>(info);
      // LLVM gives the reasons for that no name of a pass, so that they would be printed unasked.
      StringRef pass = remark->getPassName().empty() ? "loop-vectorize" : remark->getPassName();
      auto [pattern, option] = remark->isPassed() ? std::pair(&passed, "pass")
                               : is_missed        ? std::pair(&missed, "pass-missed")
                                                  : std::pair(&analysis, "pass-analysis");
      if (!matches(*pattern, pass))
        return true;
      severity = DS_Remark;
      if (remark->isLocationAvailable())
        remark->getLocation(file, line, column);
      text = (remark->getMsg() + " [-R" + option + "=" + pass + "]").str();
    } else {
      raw_string_ostream stream(text);
      DiagnosticPrinterRawOStream printer(stream);
      info.print(printer);
    }
    report(state, severity, file.str().c_str(), line, column, text.c_str());
    return true;
  }
};

std::optional<Regex> compile(const char *pattern) {
  return pattern ? std::optional<Regex>(Regex(pattern)) : std::nullopt;
}

} // namespace

/// Sends nothing if the pattern is valid.
extern "C" void rflang_explain_bad_pattern(const char *pattern, Sink sink) {
  std::string reason;
  if (!Regex(pattern).isValid(reason))
    sink(reason);
}

extern "C" bool rflang_pattern_matches(const char *pattern, const char *text) { return Regex(pattern).match(text); }

/// Replaces the first match.
extern "C" void rflang_substitute(const char *pattern, const char *replacement, const char *text, Sink sink) {
  sink(Regex(pattern).sub(replacement, text));
}

extern "C" void rflang_handle_diagnostics(LLVMContextRef context, void *state, Report report, const char *passed,
                                          const char *missed, const char *analysis) {
  auto handler = std::make_unique<Handler>();
  handler->state = state;
  handler->report = report;
  handler->passed = compile(passed);
  handler->missed = compile(missed);
  handler->analysis = compile(analysis);
  unwrap(context)->setDiagnosticHandler(std::move(handler));
}

/// `behavior` is a value of `llvm::Module::ModFlagBehavior`.
extern "C" void rflang_set_module_flag(LLVMModuleRef module, int behavior, const char *key, unsigned value) {
  unwrap(module)->setModuleFlag(static_cast<Module::ModFlagBehavior>(behavior), key, value);
}

extern "C" void rflang_set_dso_local(LLVMValueRef global) { unwrap<GlobalValue>(global)->setDSOLocal(true); }

/// For a fat object.
extern "C" void rflang_embed_bitcode(LLVMModuleRef module, const char *bytes, size_t length) {
  embedBufferInModule(*unwrap(module), {StringRef(bytes, length), ""}, ".llvm.lto");
}

/// Consumes `library`. A failure is reported as a diagnostic.
extern "C" void rflang_link_what_is_used(LLVMModuleRef module, LLVMModuleRef library) {
  auto hide = [](Module &linked, const StringSet<> &added) {
    internalizeModule(linked, [&](const GlobalValue &value) { return !added.contains(value.getName()); });
  };
  Linker::linkModules(*unwrap(module), std::unique_ptr<Module>(unwrap(library)), Linker::LinkOnlyNeeded, hide);
}

/// Keeps a symbol that nothing uses from being dropped, by the linker too.
extern "C" void rflang_retain(LLVMValueRef handle) {
  GlobalValue *global = unwrap<GlobalValue>(handle);
  appendToUsed(*global->getParent(), global);
}

extern "C" void rflang_run_at_startup(LLVMValueRef handle) {
  constexpr int usual_priority = 65535;
  Function *function = unwrap<Function>(handle);
  appendToGlobalCtors(*function->getParent(), function, usual_priority);
}

/// Keeps a symbol that nothing uses from being optimised away.
extern "C" void rflang_keep(LLVMValueRef handle) {
  GlobalValue *global = unwrap<GlobalValue>(handle);
  appendToCompilerUsed(*global->getParent(), global);
}

/// The C interface would end the process if the bitcode is bad. This gives null.
extern "C" LLVMModuleRef rflang_read_lazily(LLVMContextRef context, const char *bytes, size_t length) {
  auto module = expectedToOptional(getLazyBitcodeModule({StringRef(bytes, length), ""}, *unwrap(context)));
  return module ? wrap(module->release()) : nullptr;
}

/// Prints the back end's share of `-time-passes`, which would otherwise wait for LLVM to be shut down.
extern "C" void rflang_report_timings() { reportAndResetTimings(); }

extern "C" void rflang_write_thin_bitcode(LLVMModuleRef handle, Sink sink) {
  Module &module = *unwrap(handle);
  ProfileSummaryInfo profile(module);
  ModuleSummaryIndex summary = buildModuleSummaryIndex(module, nullptr, &profile);
  std::string bytes;
  raw_string_ostream stream(bytes);
  WriteBitcodeToFile(module, stream, /*ShouldPreserveUseListOrder=*/false, &summary, /*GenerateHash=*/true);
  sink(bytes);
}
