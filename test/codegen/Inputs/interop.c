/* Calls the procedures of interop.F90, and is called back by them. */

#include <assert.h>
#include <complex.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef struct { int8_t v[3]; } bytes;
typedef struct { int i; float f; double d; } mixed;
typedef struct { double d; short i; } tagged;
typedef struct { float v[3]; } floats;
typedef struct { double complex v[2]; } doubles;
typedef struct { int64_t v[2]; } words;
typedef struct { int v[25]; } large;
typedef struct { long double v; } wide;
typedef float complex complex4;
typedef double complex complex8;
typedef long double complex complex_long;

/* Five arguments use up the registers. MAKE builds a value from k, and FIRST and LAST read k back from x. */
#define CHECK(T, MAKE, FIRST, LAST) \
  static T make_##T(int k) { T x = MAKE; return x; } \
  static int holds_##T(T x, int k) { return FIRST == k && LAST == -k; } \
  T f_##T(T, int8_t, T, T, T, T); \
  T c_##T(T a, int8_t n, T b, T c, T d, T e) { \
    assert(holds_##T(a, 5) && n == -7 && holds_##T(b, 4) && holds_##T(c, 3) && holds_##T(d, 2) && holds_##T(e, 1)); \
    return make_##T(6); \
  } \
  static void check_##T(void) { \
    assert(holds_##T(f_##T(make_##T(1), 7, make_##T(2), make_##T(3), make_##T(4), make_##T(5)), 6)); \
  }

CHECK(bytes, ((bytes){{k, 0, -k}}), x.v[0], x.v[2])
CHECK(mixed, ((mixed){k, 2 * k, -k}), x.f - x.i, x.d)
CHECK(tagged, ((tagged){k, -k}), x.d, x.i)
CHECK(floats, ((floats){{k, 2 * k, -k}}), x.v[1] - x.v[0], x.v[2])
CHECK(doubles, ((doubles){{k, -k * I}}), creal(x.v[0]), cimag(x.v[1]))
CHECK(words, ((words){{k, -k}}), x.v[0], x.v[1])
CHECK(large, ((large){{k, [24] = -k}}), x.v[0], x.v[24])
CHECK(wide, ((wide){k}), x.v, -x.v)
CHECK(complex4, k - k * I, crealf(x), cimagf(x))
CHECK(complex8, k - k * I, creal(x), cimag(x))
CHECK(complex_long, k - k * I, creall(x), cimagl(x))

#ifdef __x86_64__
typedef __float128 quad;
#else
typedef long double quad;
#endif

complex4 rotated_(complex4 *);
complex8 root_(complex8 *);
void shifted_(char *result, size_t result_length, const char *text, int *by, size_t text_length);
quad quadruple_(quad *);

int main(void) {
  check_bytes(), check_mixed(), check_tagged(), check_floats(), check_doubles(), check_words(), check_large();
  check_wide(), check_complex4(), check_complex8(), check_complex_long();

  assert(rotated_(&(complex4){1 + 2 * I}) == -2 + I);
  assert(root_(&(complex8){-3 + 4 * I}) == 2 - I);
  char text[4] = "....";
  shifted_(text, 3, "xLAH", &(int){1}, 4);
  assert(memcmp(text, "IBM.", 4) == 0);
  assert(quadruple_(&(quad){4}) == 2);
  puts("agreed");
}
