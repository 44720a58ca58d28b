/* C descriptors and the functions on them: Fortran 2018, 18.5. */

#ifndef CFI_ISO_FORTRAN_BINDING_H
#define CFI_ISO_FORTRAN_BINDING_H

#include <float.h>
#include <limits.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define CFI_VERSION 20240719
#define CFI_MAX_RANK 15

typedef ptrdiff_t CFI_index_t;
typedef unsigned char CFI_rank_t;
typedef unsigned char CFI_attribute_t;
typedef signed char CFI_type_t;

#define CFI_attribute_other 0
#define CFI_attribute_pointer 1
#define CFI_attribute_allocatable 2

/* The codes that flang's descriptors have. Each Fortran type and kind has one, so C types of the same representation
   share theirs, and `dv->type == CFI_type_int` holds of an INTEGER(C_INT). */
#define CFI_type_other (-1)
#define CFI_type_int8_t 7
#define CFI_type_int16_t 8
#define CFI_type_int32_t 9
#define CFI_type_int64_t 10
#define CFI_type_int128_t 11
#define CFI_type_half_float 25
#define CFI_type_bfloat 26
#define CFI_type_float 27
#define CFI_type_double 28
#define CFI_type_extended_double 29
#define CFI_type_float128 31
#define CFI_type_half_float_Complex 32
#define CFI_type_bfloat_Complex 33
#define CFI_type_float_Complex 34
#define CFI_type_double_Complex 35
#define CFI_type_extended_double_Complex 36
#define CFI_type_float128_Complex 38
#define CFI_type_Bool 39
#define CFI_type_char 40
#define CFI_type_cptr 41
#define CFI_type_struct 42
#define CFI_type_char16_t 43
#define CFI_type_char32_t 44
#define CFI_type_uint8_t 45
#define CFI_type_uint16_t 46
#define CFI_type_uint32_t 47
#define CFI_type_uint64_t 48
#define CFI_type_uint128_t 49
#define CFI_type_cfunptr 100

/* By its largest value, since `#if` knows no `sizeof`. */
#define CFI_INTEGER_CODE_(most) (CFI_type_int8_t + ((most) > INT8_MAX) + ((most) > INT16_MAX) + ((most) > INT32_MAX))

#define CFI_type_signed_char CFI_type_int8_t
#define CFI_type_short CFI_INTEGER_CODE_(SHRT_MAX)
#define CFI_type_int CFI_INTEGER_CODE_(INT_MAX)
#define CFI_type_long CFI_INTEGER_CODE_(LONG_MAX)
#define CFI_type_long_long CFI_INTEGER_CODE_(LLONG_MAX)
#define CFI_type_size_t CFI_INTEGER_CODE_(PTRDIFF_MAX)
#define CFI_type_int_least8_t CFI_INTEGER_CODE_(INT_LEAST8_MAX)
#define CFI_type_int_least16_t CFI_INTEGER_CODE_(INT_LEAST16_MAX)
#define CFI_type_int_least32_t CFI_INTEGER_CODE_(INT_LEAST32_MAX)
#define CFI_type_int_least64_t CFI_INTEGER_CODE_(INT_LEAST64_MAX)
#define CFI_type_int_fast8_t CFI_INTEGER_CODE_(INT_FAST8_MAX)
#define CFI_type_int_fast16_t CFI_INTEGER_CODE_(INT_FAST16_MAX)
#define CFI_type_int_fast32_t CFI_INTEGER_CODE_(INT_FAST32_MAX)
#define CFI_type_int_fast64_t CFI_INTEGER_CODE_(INT_FAST64_MAX)
#define CFI_type_intmax_t CFI_INTEGER_CODE_(INTMAX_MAX)
#define CFI_type_intptr_t CFI_INTEGER_CODE_(INTPTR_MAX)
#define CFI_type_ptrdiff_t CFI_INTEGER_CODE_(PTRDIFF_MAX)

/* GCC's names. */
#define CFI_type_int_least128_t CFI_type_int128_t
#define CFI_type_int_fast128_t CFI_type_int128_t
#define CFI_type_ucs4_char CFI_type_char32_t

#if LDBL_MANT_DIG == 53
#define CFI_type_long_double CFI_type_double
#define CFI_type_long_double_Complex CFI_type_double_Complex
#elif LDBL_MANT_DIG == 64
#define CFI_type_long_double CFI_type_extended_double
#define CFI_type_long_double_Complex CFI_type_extended_double_Complex
#elif LDBL_MANT_DIG == 113
#define CFI_type_long_double CFI_type_float128
#define CFI_type_long_double_Complex CFI_type_float128_Complex
#else
#define CFI_type_long_double (-2)
#define CFI_type_long_double_Complex (-2)
#endif

#define CFI_SUCCESS 0
#define CFI_ERROR_BASE_ADDR_NULL 11
#define CFI_ERROR_BASE_ADDR_NOT_NULL 12
#define CFI_INVALID_ELEM_LEN 13
#define CFI_INVALID_RANK 14
#define CFI_INVALID_TYPE 15
#define CFI_INVALID_ATTRIBUTE 16
#define CFI_INVALID_EXTENT 17
#define CFI_INVALID_DESCRIPTOR 18
#define CFI_ERROR_MEM_ALLOCATION 19
#define CFI_ERROR_OUT_OF_BOUNDS 20

typedef struct CFI_dim_t {
  CFI_index_t lower_bound;
  CFI_index_t extent; /* -1 in the last dimension of an assumed-size array */
  CFI_index_t sm;     /* bytes from one element to the next */
} CFI_dim_t;

#define CFI_MEMBERS_ \
  void *base_addr; \
  size_t elem_len; \
  int version; \
  CFI_rank_t rank; \
  CFI_type_t type; \
  CFI_attribute_t attribute; \
  unsigned char CFI_flags_;

typedef struct CFI_cdesc_t {
  CFI_MEMBERS_
#if defined(__cplusplus) && defined(__GNUC__)
  __extension__
#endif
  CFI_dim_t dim[];
} CFI_cdesc_t;

/* Storage for a descriptor of rank r. */
#define CFI_CDESC_T(r) \
  struct { \
    CFI_MEMBERS_ \
    CFI_dim_t dim[(r) > 0 ? (r) : 1]; \
  }

/* A library that was built with another compiler's header passes other codes to the function of the standard name. */
#define CFI_establish rflang2_CFI_establish

void *CFI_address(const CFI_cdesc_t *dv, const CFI_index_t subscripts[]);
int CFI_allocate(CFI_cdesc_t *dv, const CFI_index_t lower_bounds[], const CFI_index_t upper_bounds[], size_t elem_len);
int CFI_deallocate(CFI_cdesc_t *dv);
int CFI_establish(CFI_cdesc_t *dv, void *base_addr, CFI_attribute_t attribute, CFI_type_t type, size_t elem_len,
                  CFI_rank_t rank, const CFI_index_t extents[]);
int CFI_is_contiguous(const CFI_cdesc_t *dv);
int CFI_section(CFI_cdesc_t *result, const CFI_cdesc_t *source, const CFI_index_t lower_bounds[],
                const CFI_index_t upper_bounds[], const CFI_index_t strides[]);
int CFI_select_part(CFI_cdesc_t *result, const CFI_cdesc_t *source, size_t displacement, size_t elem_len);
int CFI_setpointer(CFI_cdesc_t *result, CFI_cdesc_t *source, const CFI_index_t lower_bounds[]);

#ifdef __cplusplus
}
#endif

#endif
