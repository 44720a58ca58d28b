//! The optimisation record of a module.

use std::ffi::c_void;
use std::ptr::NonNull;

use super::Llvm;
use crate::remarks::OwnRemark;
use crate::{Error, Record, Result, shim};

/// The shim's stream, to which a context writes.
pub(super) struct Stream(NonNull<c_void>);

impl Llvm {
    /// `own` are the remarks of the passes that have run before LLVM's.
    pub fn start_record(&mut self, record: &Record, own: &[OwnRemark]) -> Result<()> {
        let [passes, format] = [&record.passes, &record.format].map(|text| shim::c_string(text));
        // SAFETY: the context is alive, and the texts are copied.
        let (stream, errors) = shim::collect_text(|errors| unsafe {
            shim::rflang_start_record(self.context.raw(), passes.as_ptr(), format.as_ptr(), errors)
        });
        let stream =
            NonNull::new(stream).ok_or_else(|| match errors.concat().strip_prefix("Unknown remark format") {
                Some(_) => Error::new(format!("unknown remark serializer format: '{}'", record.format)),
                None => Error::new(format!("cannot record the passes '{}': {}", record.passes, errors.concat())),
            })?;
        self.record = Some(Stream(stream));
        for remark in own {
            let (file, line, column) = remark.place.as_ref().map_or(("", 0, 0), |it| (&it.file, it.line, it.column));
            let texts = [remark.pass, &remark.function, file, &remark.text].map(shim::c_string);
            let [pass, function, file, text] = texts.each_ref().map(|text| text.as_ptr());
            // SAFETY: the context has a record, and the texts outlive the call.
            unsafe {
                shim::rflang_record_remark(self.context.raw(), remark.is_done, pass, function, file, line, column, text)
            };
        }
        Ok(())
    }

    /// None if there is no record, or it has been ended.
    pub fn end_record(&mut self) -> Option<Vec<u8>> {
        let Stream(stream) = self.record.take()?;
        // SAFETY: it is this context's, and is not used again.
        Some(
            shim::collect(|sink| unsafe { shim::rflang_end_record(self.context.raw(), stream.as_ptr(), sink) })
                .1
                .concat(),
        )
    }
}

impl Drop for Llvm {
    fn drop(&mut self) {
        self.end_record();
    }
}
