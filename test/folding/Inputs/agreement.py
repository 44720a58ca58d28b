"""Writes a program that evaluates random expressions twice: of named constants, and of volatile variables.

Usage: agreement.py SEED COUNT
"""

import random
import re
import sys

# A letter and a digit name an operand: see `operand`. Within one expression, each category has one kind.
EXACT = """
    i1/k1 | mod(i1,k1) | modulo(i1,k1) | sign(i1,i2) | dim(k1,k2) | abs(i1) | max(i1,i2,k1) | min(i1,i2) | k1**2
    iand(i1,i2) | ior(i1,i2) | ieor(i1,i2) | not(i1) | merge_bits(i1,i2,i3) | btest(i1,p1) | ibset(i1,p1) | ibclr(i1,p1)
    ishft(i1,s1) | ishft(i1,-s1) | ishftc(i1,-s1) | ishftc(i1,n1,7) | shifta(i1,s1) | shiftl(i1,s1) | shiftr(i1,s1)
    dshiftl(i1,i2,s1) | dshiftr(i1,i2,s1) | ibits(i1,n1,n2) | leadz(i1) | trailz(i1) | popcnt(i1) | poppar(i1)
    maskl(s1,kind(i1)) | maskr(s1,kind(i1)) | bge(i1,i2) | blt(i1,k1) | out_of_range(i1,0_1) | real(i1,kind(x1))
    x1+x2 | x1-x2 | x1*x2 | x1/y1 | x1<x2 | -x1 | sqrt(y1) | real(x1,4) | real(x1,16) | int(x1) | nint(x1) | aint(x1)
    anint(x1) | floor(x1) | ceiling(x1,8) | mod(x1,y1) | modulo(x1,-y1) | sign(x1,x2) | dim(x1,x2) | max(x1,x2)
    exponent(x1) | fraction(x1) | spacing(x1) | rrspacing(x1) | scale(x1,k1) | set_exponent(x1,k1) | nearest(x1,-y1)
    out_of_range(x1*y1,0_1,l1) | z1+z2 | conjg(z1) | aimag(z1) | cmplx(x1,x2) | z1==z2 | merge(x1,x2,l1)
    c1//c2 | c1<c2 | adjustl(c1) | adjustr(c1) | trim(c1) | len_trim(c1) | repeat(c1,n1) | max(c1,c2)
    index(c1,c2,l1) | scan(c1,c2,l1) | verify(c1,c2,l1) | l1.neqv.l2 | transfer(i1,[0_1]) | transfer(transfer(x1,[0_1]),x1)
    sum(a1,d1,m1) | product(a1,m1) | maxval(a1,d1,m1) | minval(a1,m1) | iall(a1,d1) | iany(a1,m1) | iparity(a1,d1,m1)
    maxloc(a1,m1,back=l1) | minloc(a1,d1,m1,back=l1) | findloc(a1,n1,m1,back=l1) | findloc(a1,n1,d1,back=l1)
    all(m1,d1) | any(m1,d1) | count(m1,d1) | parity(m1,d1) | cshift(a1,k1,d1) | cshift(a1,v1,2) | eoshift(a1,v1,v2,2)
    eoshift(a1,n1,dim=d1) | pack(a1,m1) | unpack([a1],m1,a2) | spread(v1,d1,n1) | transpose(a1) | matmul(v1,a1)
    reshape(a1,[4,2],v1,[3-int(d1),int(d1)]) | matmul(a1,transpose(a2)) | dot_product(v1,v2)
"""
# The system's library is not correctly rounded, so these need only be close.
CLOSE = """
    exp(x1) | log(y1) | log10(y1) | sin(x1) | cos(x1) | tan(u1) | asin(u1) | acos(u1) | atan(x1) | atan2(x1,y1)
    sinh(x1) | cosh(x1) | tanh(x1) | asinh(x1) | acosh(1+y1) | atanh(u1) | hypot(x1,x2) | y1**u1 | y1**k1
    erf(u1) | erfc(u1) | erfc_scaled(y1) | gamma(y1) | log_gamma(y1) | bessel_j0(x1) | bessel_y1(y1) | bessel_jn(n1,x1)
    sind(x1) | cosd(x1) | acosd(u1) | sinpi(u1) | atanpi(x1) | norm2([x1,x2,x3])
    z1*z2 | z1/z2 | z1**n1 | z1**z2 | abs(z1) | sqrt(z1) | exp(z1) | log(z1) | sin(z1) | cosh(z1) | asin(z1) | atanh(z1)
"""


def operand(letter: str, rng: random.Random, integer: int, real: int) -> tuple[str, str]:
    """A type specification and a value."""
    bits = 8 * integer

    def whole(low: int, high: int) -> str:
        return f"{rng.randint(low, high)}_{integer}"

    def fractional(low: float, high: float) -> str:
        return f"{rng.uniform(low, high):.17e}_{real}"

    def truth() -> str:
        return rng.choice([".true.", ".false."])

    if letter in "ikpsnd":
        huge = 2 ** rng.choice([3, bits - 1]) - 1
        ranges = {"i": (-huge, huge), "k": (1, 9), "p": (0, bits - 1), "s": (0, min(bits, 127)), "n": (0, 3), "d": (1, 2)}
        return f"integer({integer})", whole(*ranges[letter])
    if letter in "xyu":
        return f"real({real})", fractional(*{"x": (-30, 30), "y": (0.1, 9), "u": (-0.95, 0.95)}[letter])
    if letter == "z":
        return f"complex({real})", f"({fractional(-2, 2)}, {fractional(-2, 2)})"
    if letter == "l":
        return "logical", truth()
    if letter == "c":
        text = "".join(rng.choices("ab ", k=rng.randint(0, 5)))
        return f"character({len(text)})", f"'{text}'"
    if letter == "v":
        return f"integer({integer}), dimension(2)", f"[{whole(-2, 2)}, {whole(-2, 2)}]"
    if letter == "m":
        return "logical, dimension(2, 3)", f"reshape([{', '.join(truth() for _ in range(6))}], [2, 3])"
    return f"integer({integer}), dimension(2, 3)", f"reshape([{', '.join(whole(-2, 2) for _ in range(6))}], [2, 3])"


def case(number: int, expression: str, is_exact: bool, rng: random.Random) -> list[str]:
    name = re.compile(r"\b[a-z][0-9]\b")
    kinds = rng.choice([1, 2, 4, 8, 16]), rng.choice([4, 8, 16])
    lines = [f"subroutine case{number}(failures)", "  integer :: failures"]
    for each in sorted(set(name.findall(expression))):
        declaration, value = operand(each[0], rng, *kinds)
        lines += [f"  {declaration}, parameter :: {each} = {value}", f"  {declaration}, volatile :: {each}_ = {each}"]
    folded, computed = f"[{expression}]", "[" + name.sub(r"\g<0>_", expression) + "]"
    if is_exact:
        is_logical = re.search(r"[<>]|==|\.neqv\.|^(btest|bge|blt|out_of_range|all|any|parity)\(", expression)
        differ = f"{folded} {'.neqv.' if is_logical else '/='} {computed}"
    else:
        differ = f".not. abs({folded} - {computed}) <= 64 * epsilon(abs({folded})) * max(1.0_{kinds[1]}, abs({folded}))"
    return lines + [
        f"  if (size({folded}) == size({computed})) then",
        f"    if (.not. any({differ})) return",
        "  end if",
        f"  print *, 'case{number}: {expression}', {folded}, {computed}",
        "  failures = failures + 1",
        "end subroutine",
    ]


def main() -> None:
    seed, count = map(int, sys.argv[1:])
    rng = random.Random(seed)
    expressions = [(each, table is EXACT) for table in (EXACT, CLOSE) for each in table.replace("|", " ").split()]
    for number in range(count):
        print("\n".join(case(number, *expressions[number % len(expressions)], rng)))
    print("integer :: failures = 0")
    print("\n".join(f"call case{number}(failures)" for number in range(count)))
    print("if (failures > 0) error stop 1\nend")


if __name__ == "__main__":
    main()
