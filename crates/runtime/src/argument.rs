//! An actual argument of an intrinsic procedure, of any kind and perhaps absent.

use abi::descriptor::{Header, RECEIVES_TEXT};
use abi::function::Type;
use abi::type_code::Category;
use target::RealFormat;

use crate::descriptor::Descriptor;
use crate::gfortran::descriptor::Full;
use crate::io::decimal::{Magnitude, decode};
use crate::received::Receiver;

/// Only compiled code makes one that is present, from a live variable of the type that the procedure asks for, and
/// definable if the procedure defines it. Defining an absent argument does nothing.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Argument<'a>(Option<&'a Header>);

impl crate::signature::Value for Argument<'_> {
    const TYPE: Type = Type::Ptr;
}

impl<'a> Argument<'a> {
    pub const ABSENT: Argument<'static> = Argument(None);

    pub fn of(descriptor: &'a Full<Header, abi::descriptor::Dimension>) -> Argument<'a> {
        Argument(Some(&descriptor.0))
    }

    pub fn descriptor(self) -> Option<Descriptor<'a>> {
        // SAFETY: the header starts a whole descriptor, which lives as long as the call.
        self.0.map(|header| unsafe { Descriptor::new(header) })
    }

    pub fn is_present(self) -> bool {
        self.0.is_some()
    }

    /// The kind, if it is present and of this category.
    pub fn kind(self, category: Category) -> Option<u8> {
        self.descriptor()?.category_and_kind().filter(|&(actual, _)| actual == category).map(|(_, kind)| kind)
    }

    /// The number of elements: 0 if it is absent.
    pub fn size(self) -> usize {
        self.descriptor().map_or(0, |descriptor| descriptor.size())
    }

    fn elements(self) -> impl Iterator<Item = (*mut u8, usize)> {
        let elements =
            |descriptor: Descriptor<'a>| descriptor.elements().map(move |at| (at, descriptor.element_bytes()));
        // The optimised form of `flat_map` branches on its own unset state, which Valgrind reports.
        let mut elements = self.descriptor().map(elements);
        std::iter::from_fn(move || elements.as_mut()?.next())
    }

    /// The elements of an integer or logical argument.
    pub fn integers(self) -> impl Iterator<Item = i64> {
        // SAFETY: each element is an integer of this size.
        self.elements().map(|(element, bytes)| unsafe {
            match bytes {
                1 => element.cast::<i8>().read().into(),
                2 => element.cast::<i16>().read_unaligned().into(),
                4 => element.cast::<i32>().read_unaligned().into(),
                8 => element.cast::<i64>().read_unaligned(),
                _ => element.cast::<i128>().read_unaligned() as i64,
            }
        })
    }

    pub fn integer(self) -> Option<i64> {
        self.integers().next()
    }

    pub fn logical(self) -> Option<bool> {
        self.integer().map(|value| value != 0)
    }

    /// Defines the leading elements, as many as there are both values and elements for.
    pub fn set_integers(self, values: impl IntoIterator<Item = i64>) {
        for ((element, bytes), value) in self.elements().zip(values) {
            // SAFETY: each element is a definable integer of this size.
            unsafe {
                match bytes {
                    1 => element.cast::<i8>().write(value as i8),
                    2 => element.cast::<i16>().write_unaligned(value as i16),
                    4 => element.cast::<i32>().write_unaligned(value as i32),
                    8 => element.cast::<i64>().write_unaligned(value),
                    _ => element.cast::<i128>().write_unaligned(value.into()),
                }
            }
        }
    }

    /// Gives the value back, for the procedures that are functions too.
    pub fn set_integer(self, value: i64) -> i64 {
        self.set_integers([value]);
        value
    }

    /// The value of a real of kind 4 or 8.
    pub fn real(self) -> Option<f64> {
        let (element, _) = self.elements().next()?;
        match self.kind(Category::Real)? {
            // SAFETY: the element is a real of this kind.
            4 => Some(unsafe { element.cast::<f32>().read_unaligned() }.into()),
            // SAFETY: as above.
            8 => Some(unsafe { element.cast::<f64>().read_unaligned() }),
            _ => None,
        }
    }

    /// Defines the leading elements with values that are zero or positive and normal.
    pub fn set_reals(self, values: impl IntoIterator<Item = f64>) {
        let Some(kind) = self.kind(Category::Real) else { return };
        for ((element, _), value) in self.elements().zip(values) {
            let (_, Magnitude::Finite { significand, exponent }) =
                decode(RealFormat::of_kind(8), value.to_bits().into())
            else {
                continue;
            };
            // SAFETY: each element is a definable real of this kind.
            unsafe {
                match kind {
                    2 | 3 => element
                        .cast::<u16>()
                        .write_unaligned(RealFormat::of_kind(kind).truncated(significand, exponent) as u16),
                    4 => element.cast::<f32>().write_unaligned(value as f32),
                    8 => element.cast::<f64>().write_unaligned(value),
                    _ => element.cast::<u128>().write_unaligned(RealFormat::of_kind(kind).exact(significand, exponent)),
                }
            }
        }
    }

    pub fn set_real(self, value: f64) -> f64 {
        self.set_reals([value]);
        value
    }

    /// The characters of a scalar of default kind.
    pub fn text(self) -> Option<Vec<u8>> {
        let (first, length) = self.elements().next()?;
        // SAFETY: the element has this many bytes.
        Some(unsafe { crate::intrinsic::character::characters(first, length) }.to_vec())
    }

    pub fn trimmed_text(self) -> Option<Vec<u8>> {
        let mut text = self.text()?;
        text.truncate(crate::intrinsic::character::len_trim(&text));
        Some(text)
    }

    /// Assigns to a scalar of default kind, and says whether the text fitted.
    pub fn set_text(self, text: &[u8]) -> bool {
        let receiving = self.0.filter(|header| header.flags & RECEIVES_TEXT != 0);
        // SAFETY: compiled code sets that flag only for a `ReceivedText`.
        if let Some(receiver) = receiving.and_then(|header| unsafe { Receiver::new(header.base_addr.cast()) }) {
            receiver.set_text(text);
            return true;
        }
        let Some((first, length)) = self.elements().next() else { return true };
        let kept = text.len().min(length);
        if length > 0 {
            // SAFETY: the element has `length` definable bytes, and `text` is the runtime's own.
            unsafe {
                first.copy_from_nonoverlapping(text.as_ptr(), kept);
                first.add(kept).write_bytes(b' ', length - kept);
            }
        }
        kept == text.len()
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use abi::descriptor::Dimension;
    use abi::type_code::TypeCode;

    use super::*;

    /// A rank-one variable with its descriptor.
    #[repr(C)]
    pub struct Variable<T> {
        header: Header,
        dimension: Dimension,
        pub values: Vec<T>,
    }

    impl<T> Variable<T> {
        pub fn new(category: Category, kind: u8, mut values: Vec<T>) -> Self {
            let (base_addr, elem_len) = (values.as_mut_ptr().cast(), size_of::<T>());
            let type_code = TypeCode::intrinsic(category, kind).0;
            let header = Header { base_addr, elem_len, version: 0, rank: 1, type_code, attribute: 0, flags: 0 };
            let dimension = Dimension { lower_bound: 1, extent: values.len() as i64, stride: elem_len as i64 };
            Variable { header, dimension, values }
        }

        pub fn integers(values: Vec<T>) -> Self {
            Variable::new(Category::Integer, size_of::<T>() as u8, values)
        }

        pub fn argument(&self) -> Argument<'_> {
            Argument(Some(&self.header))
        }
    }

    pub fn text<const N: usize>(value: &[u8; N]) -> Variable<[u8; N]> {
        Variable::new(Category::Character, 1, vec![*value])
    }

    #[test]
    fn text_is_padded_or_cut() {
        let variable = text(b"xxxx");
        assert!(variable.argument().set_text(b"ab"));
        assert_eq!(variable.argument().text().unwrap(), b"ab  ");
        assert_eq!(variable.argument().trimmed_text().unwrap(), b"ab");
        assert!(!variable.argument().set_text(b"abcde"));
        assert_eq!(&variable.values[0], b"abcd");
        assert!(Argument::ABSENT.set_text(b"abc"));
    }

    #[test]
    fn wide_reals_are_encoded() {
        let extended = Variable::new(Category::Real, 10, vec![7_u128; 2]);
        extended.argument().set_reals([1.5, 0.0]);
        assert_eq!(extended.values, [0x3fff_c000_0000_0000_0000, 0]);
    }
}
