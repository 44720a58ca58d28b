//! Checks at compile time that each exported function is what `abi` says it is.

use abi::function::{Function, Returns, Type};

/// Ties functions to their declarations, with one `_` for each parameter:
/// `implements! { abi::program: PAUSE = rflang2_pause(_, _); FINISH = rflang2_finish(); }`.
#[macro_export]
macro_rules! implements {
    ($module:path: $($declaration:ident = $function:ident($($parameter:tt),*);)*) => {$(
        const _: () = assert!(
            $crate::signature::agrees(
                &{
                    use $module as declarations;
                    declarations::$declaration
                },
                stringify!($function),
                $function as unsafe extern "C" fn($($parameter),*) -> _,
            ),
            concat!(stringify!($function), " differs from its declaration in abi"),
        );
        const _: () = assert!(
            abi::version::has_prefix(stringify!($function)),
            concat!(stringify!($function), " lacks the version of the interface"),
        );
    )*};
}

/// A Rust type that can cross the boundary.
pub trait Value {
    const TYPE: Type;
}

macro_rules! values {
    ($($abi:ident: $($rust:ty),*;)*) => {$($(impl Value for $rust { const TYPE: Type = Type::$abi; })*)*};
}
values! { I32: i32, u32; I64: i64, u64, isize, usize; F32: f32; F64: f64; }

macro_rules! pointers {
    ($($rust:ty),*) => {$(impl<T> Value for $rust { const TYPE: Type = Type::Ptr; })*};
}
pointers!(*const T, *mut T, &T, &mut T, Option<&T>, Option<&mut T>);

pub trait Return {
    const RETURNS: Returns;
}

impl Return for () {
    const RETURNS: Returns = Returns::Nothing;
}

impl<T: Value> Return for T {
    const RETURNS: Returns = Returns::Value(T::TYPE);
}

pub trait Signature: Copy {
    const PARAMETERS: &'static [Type];
    const RETURNS: Returns;
}

macro_rules! signatures {
    (@one $($parameter:ident)*) => {
        impl<$($parameter: Value,)* R: Return> Signature for unsafe extern "C" fn($($parameter),*) -> R {
            const PARAMETERS: &'static [Type] = &[$($parameter::TYPE),*];
            const RETURNS: Returns = R::RETURNS;
        }
        impl<$($parameter: Value),*> Signature for unsafe extern "C" fn($($parameter),*) -> ! {
            const PARAMETERS: &'static [Type] = &[$($parameter::TYPE),*];
            const RETURNS: Returns = Returns::Never;
        }
    };
    () => { signatures!(@one); };
    ($first:ident $($rest:ident)*) => { signatures!(@one $first $($rest)*); signatures!($($rest)*); };
}
signatures!(A B C D E F G H I J K L M N);

pub const fn agrees<S: Signature>(declared: &Function, symbol: &str, _function: S) -> bool {
    let mut same = declared.symbol.eq_ignore_ascii_case(symbol) && declared.parameters.len() == S::PARAMETERS.len();
    let mut index = 0;
    while same && index < S::PARAMETERS.len() {
        same = declared.parameters[index] as u8 == S::PARAMETERS[index] as u8;
        index += 1;
    }
    same && match (declared.returns, S::RETURNS) {
        (Returns::Value(declared), Returns::Value(defined)) => declared as u8 == defined as u8,
        (Returns::NewMemory, Returns::Value(Type::Ptr)) => true,
        (Returns::Nothing, Returns::Nothing) | (Returns::Never, Returns::Never) => true,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    extern "C" fn rflang2_fail(_place: &u8, _message: *const u8) -> ! {
        unreachable!()
    }
    implements! { abi::program: FAIL = rflang2_fail(_, _); }

    #[test]
    fn a_different_name_or_signature_is_noticed() {
        let function = rflang2_fail as unsafe extern "C" fn(_, _) -> _;
        assert!(!agrees(&abi::program::FAIL, "rflang2_other", function));
        assert!(!agrees(&abi::program::GATHER, "rflang2_gather", function));
        assert!(!agrees(&abi::program::STOP, "rflang2_stop", function));
    }
}
