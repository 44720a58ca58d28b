//! `-fcheck=overflow` and `-fcheck=do`.

use ir::{BinaryOp, Comparison, Type, Value};
use tree::SymbolId;

use super::Emitter;

impl Emitter<'_> {
    /// Whether arithmetic on integers is to be checked.
    pub fn checks_overflow(&self) -> bool {
        self.options.checks.overflow && !self.options.wrapv
    }

    /// The sum, difference or product of two integers. `op` is one that wraps.
    pub fn checked(&mut self, op: BinaryOp, a: Value, b: Value) -> Value {
        let result = self.b.binary(op, a, b);
        if !self.checks_overflow() {
            return result;
        }
        let (overflows, spelling) = if op == BinaryOp::WrappingMul {
            (self.b.binary(BinaryOp::MulOverflows, a, b), '*')
        } else {
            // A sum overflows if its sign is that of neither term; `a` is the sum of a difference and `b`.
            let is_sum = op == BinaryOp::WrappingAdd;
            let (sum, term) = if is_sum { (result, a) } else { (a, result) };
            let first = self.b.binary(BinaryOp::Xor, sum, term);
            let second = self.b.binary(BinaryOp::Xor, sum, b);
            let both = self.b.and(first, second);
            (self.b.compare_int(Comparison::Lt, both, 0), if is_sum { '+' } else { '-' })
        };
        self.trap_overflow(overflows, spelling, a, b);
        result
    }

    fn trap_overflow(&mut self, overflows: Value, operator: char, a: Value, b: Value) {
        let kind = self.b.ty(a).size();
        self.trap_if(overflows, |_| match kind {
            16 => (format!("integer overflow: the result of {operator} does not fit in INTEGER(16)"), Vec::new()),
            _ => (format!("integer overflow: {{}} {operator} {{}} does not fit in INTEGER({kind})"), vec![a, b]),
        });
    }

    /// For a remainder, which cannot overflow.
    pub fn check_divisor(&mut self, dividend: Value, divisor: Value) {
        if self.options.checks.overflow && matches!(self.b.ty(divisor), Type::Int(_)) {
            let is_zero = self.b.is_zero(divisor);
            self.trap_if(is_zero, |_| ("integer division of {} by zero".to_owned(), vec![dividend]));
        }
    }

    pub fn check_division(&mut self, dividend: Value, divisor: Value) {
        self.check_divisor(dividend, divisor);
        if let (Type::Int(bits), true) = (self.b.ty(divisor), self.checks_overflow()) {
            let is_least = self.b.compare_int(Comparison::Eq, dividend, -1 << (bits - 1));
            let negates = self.b.compare_int(Comparison::Eq, divisor, -1);
            let overflows = self.b.and(is_least, negates);
            self.trap_overflow(overflows, '/', dividend, divisor);
        }
    }

    pub fn check_step(&mut self, variable: SymbolId, step: Value) {
        if self.options.checks.do_loops {
            let zero = self.zero_like(step);
            let is_zero = self.b.compare(Comparison::Eq, step, zero);
            let message = format!("the loop over '{}' has a step of zero", self.program[variable].name);
            self.trap_if(is_zero, |_| (message, Vec::new()));
        }
    }
}
