#include <ISO_Fortran_binding.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) ((condition) ? (void)0 : (printf("line %d\n", __LINE__), exit(1)))

int kind_of_integers(CFI_cdesc_t *);
int kind_of_pointer(CFI_cdesc_t *);
void allocate_pairs(CFI_cdesc_t *);

int code_of(CFI_cdesc_t *dv) {
  CHECK(dv->version == 20240719 && CFI_VERSION == 20240719);
  /* The bits with which flang announces its addendum and its allocator. */
  CHECK((dv->CFI_flags_ & 15) == 0);
  return dv->type;
}

void compare_with_macros(CFI_cdesc_t *i, CFI_cdesc_t *l, CFI_cdesc_t *size, CFI_cdesc_t *least, CFI_cdesc_t *d,
                         CFI_cdesc_t *ld, CFI_cdesc_t *c, CFI_cdesc_t *b) {
  CHECK(i->type == CFI_type_int && l->type == CFI_type_long && size->type == CFI_type_size_t);
  CHECK(least->type == CFI_type_int_least32_t && d->type == CFI_type_double && ld->type == CFI_type_long_double);
  CHECK(c->type == CFI_type_char && b->type == CFI_type_Bool);
}

/* As flang's code does, it writes an addendum after the dimensions. */
void point_like_flang(CFI_cdesc_t *pointer, CFI_cdesc_t *target) {
  CHECK(!CFI_setpointer(pointer, target, NULL));
  memset(&pointer->dim[pointer->rank], -1, 16);
  pointer->CFI_flags_ = 1;
}

/* flang's flag for its addendum survives an allocation. */
void call_like_flang(void) {
  CFI_CDESC_T(1) storage;
  CFI_cdesc_t *pairs = (CFI_cdesc_t *)&storage;
  CHECK(!CFI_establish(pairs, NULL, CFI_attribute_allocatable, CFI_type_struct, 2 * sizeof(int), 1, NULL));
  pairs->CFI_flags_ = 1;
  allocate_pairs(pairs);
  CHECK(pairs->CFI_flags_ == 1 && pairs->dim[0].extent == 3 && !CFI_deallocate(pairs));
}

/* The codes that C has if it was compiled with flang's header. */
void pass_synonyms(void) {
  const struct {
    CFI_type_t code;
    CFI_type_t same;
    size_t size;
  } synonyms[] = {
      {1, CFI_type_signed_char, 1},
      {2, CFI_type_short, sizeof(short)},
      {3, CFI_type_int, sizeof(int)},
      {4, CFI_type_long, sizeof(long)},
      {5, CFI_type_long_long, sizeof(long long)},
      {6, CFI_type_size_t, sizeof(size_t)},
      {12, CFI_type_int_least8_t, 1},
      {18, CFI_type_int_fast16_t, sizeof(int_fast16_t)},
      {19, CFI_type_int_fast32_t, sizeof(int_fast32_t)},
      {22, CFI_type_intmax_t, sizeof(intmax_t)},
      {24, CFI_type_ptrdiff_t, sizeof(ptrdiff_t)},
      {30, CFI_type_long_double, sizeof(long double)},
      {37, CFI_type_long_double_Complex, 2 * sizeof(long double)},
      {47, CFI_type_uint32_t, 4},
  };
  long double storage[4];
  const CFI_index_t extent = 2;
  CFI_CDESC_T(1) whole_storage, part_storage;
  CFI_cdesc_t *whole = (CFI_cdesc_t *)&whole_storage;
  CFI_cdesc_t *part = (CFI_cdesc_t *)&part_storage;
  for (size_t i = 0; i < sizeof synonyms / sizeof *synonyms; i++) {
    CHECK(!CFI_establish(whole, storage, CFI_attribute_other, synonyms[i].code, 0, 1, &extent));
    CHECK(whole->type == synonyms[i].code && whole->elem_len == synonyms[i].size);
    CHECK(!CFI_establish(part, NULL, CFI_attribute_pointer, synonyms[i].same, 0, 1, NULL));
    CHECK(!CFI_section(part, whole, NULL, NULL, NULL) && !CFI_setpointer(part, whole, NULL));
    CHECK(!CFI_establish(part, NULL, CFI_attribute_pointer, CFI_type_float, 0, 1, NULL));
    CHECK(CFI_setpointer(part, whole, NULL) == CFI_INVALID_TYPE);
  }
  CHECK(CFI_establish(whole, storage, CFI_attribute_other, 50, 0, 1, &extent) == CFI_INVALID_TYPE);

  int numbers[] = {5, 6};
  CHECK(!CFI_establish(whole, numbers, CFI_attribute_other, 3, 0, 1, &extent) && kind_of_integers(whole) == 4);
  CHECK(!CFI_establish(whole, numbers, CFI_attribute_pointer, 3, 0, 1, &extent) && kind_of_pointer(whole) == 4);
}
