//! The complex functions of MinGW's library, on which the runtime's own fall back.

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Complex {
    pub re: f64,
    pub im: f64,
}

unsafe extern "C" {
    pub safe fn cexp(z: Complex) -> Complex;
    pub safe fn csqrt(z: Complex) -> Complex;
}
