//! How an entry point of the runtime is described.

/// The type of an argument or a result. Wider reals and all complex values travel by address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    I32,
    I64,
    F32,
    F64,
    Ptr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Returns {
    Nothing,
    Never,
    Value(Type),
    /// Memory that nothing else points to.
    NewMemory,
}

#[derive(Clone, Copy, Debug)]
pub struct Function {
    pub symbol: &'static str,
    pub parameters: &'static [Type],
    pub returns: Returns,
}

/// Declares entry points: `STOP = rflang2_stop(code: I32) -> Never;`.
#[macro_export]
macro_rules! functions {
    ($($(#[$doc:meta])* $name:ident = $symbol:ident($($parameter:ident: $ty:ident),* $(,)?) $(-> $returns:ident)?;)*) => {$(
        $(#[$doc])*
        #[doc = concat!("\n\nArguments: (", stringify!($($parameter),*), ").")]
        pub const $name: $crate::function::Function = $crate::function::Function {
            symbol: stringify!($symbol),
            parameters: &[$($crate::function::Type::$ty),*],
            returns: $crate::functions!(@returns $($returns)?),
        };
    )*};
    (@returns) => { $crate::function::Returns::Nothing };
    (@returns Never) => { $crate::function::Returns::Never };
    (@returns NewMemory) => { $crate::function::Returns::NewMemory };
    (@returns $ty:ident) => { $crate::function::Returns::Value($crate::function::Type::$ty) };
}
