//! MATMUL of large matrices. The `matrixmultiply` crate blocks for the caches and picks a kernel for the processor.

use std::ops::{Add, Mul, Sub};

use abi::descriptor::Header;
use abi::type_code::Category;
use matrixmultiply::CGemmOption::Standard;

use super::floating;
use crate::descriptor::Descriptor;
use crate::program::stop::fail;

crate::implements! { abi::intrinsics: MATMUL = rflang2_matmul(_, _, _); }

/// More columns than this are multiplied in panels.
const LEAST_PANEL: usize = 192;
const MOST_PANELS: usize = 4;

/// A matrix whose strides count whole elements.
struct Operand<T> {
    first: *const T,
    strides: [isize; 2],
    /// The elements, if they had to be copied.
    _packed: Vec<T>,
}

impl<T: Copy> Operand<T> {
    /// # Safety
    /// `matrix` has rank two and elements of the type `T`.
    unsafe fn new(matrix: Descriptor) -> Operand<T> {
        let (first, size) = (matrix.base().cast::<T>(), size_of::<T>() as isize);
        let strides = [0, 1].map(|index| matrix.dimensions[index].stride as isize);
        if first.is_aligned() && strides.iter().all(|stride| stride % size == 0) {
            return Operand { first, strides: strides.map(|stride| stride / size), _packed: Vec::new() };
        }
        // A component of an array of structures can be any number of bytes from the next.
        // SAFETY: the caller's promise.
        let packed: Vec<T> = matrix.elements().map(|at| unsafe { at.cast::<T>().read_unaligned() }).collect();
        Operand { first: packed.as_ptr(), strides: [1, matrix.dimensions[0].extent as isize], _packed: packed }
    }

    /// # Safety
    /// The matrix has that element.
    unsafe fn at(&self, row: usize, column: usize) -> T {
        // SAFETY: the caller's promise.
        unsafe { *self.first.offset(row as isize * self.strides[0] + column as isize * self.strides[1]) }
    }
}

fn add_real_product<T: Add<Output = T> + Mul<Output = T>>(sum: T, x: T, y: T) -> T {
    sum + x * y
}

fn add_complex_product<T>(sum: [T; 2], x: [T; 2], y: [T; 2]) -> [T; 2]
where
    T: Copy + Add<Output = T> + Sub<Output = T> + Mul<Output = T>,
{
    [sum[0] + (x[0] * y[0] - x[1] * y[1]), sum[1] + (x[0] * y[1] + x[1] * y[0])]
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn rflang2_matmul(result: *mut u8, a: *const Header, b: *const Header) {
    // SAFETY: both are whole descriptors.
    let (a, b) = unsafe { (Descriptor::new(a), Descriptor::new(b)) };
    let [m, k, n] = [a.dimensions[0], a.dimensions[1], b.dimensions[1]].map(|each| each.extent.max(0) as usize);
    // The kernel keeps a packed copy of as many columns as it is given.
    let panel = n.div_ceil(n.div_ceil(LEAST_PANEL).clamp(1, MOST_PANELS)).next_multiple_of(8).max(1);
    macro_rules! multiply {
        ($element:ty, $one:expr, $zero:expr, $add_product:ident, $gemm:ident($($option:expr),*)) => {
            // SAFETY: the operands have this type and conform, and the result has room for `m` by `n` elements.
            unsafe {
                let (a, b) = (Operand::<$element>::new(a), Operand::<$element>::new(b));
                let ([a_row, a_column], [b_row, b_column]) = (a.strides, b.strides);
                let result = result.cast::<$element>();
                let by_kernel = || {
                    for start in (0..n).step_by(panel) {
                        matrixmultiply::$gemm(
                            $($option,)* m, k, panel.min(n - start), $one, a.first, a_row, a_column,
                            b.first.wrapping_offset(start as isize * b_column), b_row, b_column,
                            $zero, result.add(start * m), 1, m as isize,
                        );
                    }
                };
                // The kernel fills its tiles with zeros, and multiplies infinities by them too.
                if !floating::is_valid(by_kernel) {
                    for position in 0..m * n {
                        let (row, column) = (position % m, position / m);
                        let add_term = |sum, index| $add_product(sum, a.at(row, index), b.at(index, column));
                        result.add(position).write((0..k).fold($zero, add_term));
                    }
                }
            }
        };
    }
    match a.category_and_kind() {
        Some((Category::Real, 4)) => multiply!(f32, 1.0, 0.0, add_real_product, sgemm()),
        Some((Category::Real, 8)) => multiply!(f64, 1.0, 0.0, add_real_product, dgemm()),
        Some((Category::Complex, 4)) => {
            multiply!([f32; 2], [1.0, 0.0], [0.0; 2], add_complex_product, cgemm(Standard, Standard))
        }
        Some((Category::Complex, 8)) => {
            multiply!([f64; 2], [1.0, 0.0], [0.0; 2], add_complex_product, zgemm(Standard, Standard))
        }
        _ => fail(None, "MATMUL has no kernel for this type"),
    }
}

#[cfg(test)]
mod tests {
    use abi::descriptor::Dimension;
    use abi::type_code::TypeCode;

    use super::*;

    #[repr(C)]
    struct Matrix(Header, [Dimension; 2]);

    fn complex_matrix(parts: &mut [f32], dimensions: [(i64, i64); 2]) -> Matrix {
        let (base_addr, type_code) = (parts.as_mut_ptr().cast(), TypeCode::intrinsic(Category::Complex, 4).0);
        let header = Header { base_addr, elem_len: 8, version: 0, rank: 2, type_code, attribute: 0, flags: 0 };
        Matrix(header, dimensions.map(|(extent, stride)| Dimension { lower_bound: 1, extent, stride }))
    }

    #[test]
    fn strides_need_not_be_whole_elements() {
        let (mut row, mut columns) = ([1.0, 1.0, 99.0, 2.0, 0.0], [0.0, 1.0, 3.0, 0.0, 1.0, 0.0, 0.0, 2.0]);
        let a = complex_matrix(&mut row, [(1, 12), (2, 12)]);
        let b = complex_matrix(&mut columns, [(2, 8), (2, 16)]);
        let mut product = [f32::NAN; 4];
        // SAFETY: the product of 1 by 2 and 2 by 2 complex matrices has four parts.
        unsafe { rflang2_matmul(product.as_mut_ptr().cast(), &a.0, &b.0) };
        assert_eq!(product, [5.0, 1.0, 1.0, 5.0]);
    }
}
