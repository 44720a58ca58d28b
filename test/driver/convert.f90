! The byte order of unformatted files: GFORTRAN_CONVERT_UNIT wins, then CONVERT=, then FORT_CONVERT, then -fconvert.
! REQUIRES: x86_64-host || aarch64-host

! RUN: %rflang %s -o native && ./native | FileCheck %s --check-prefixes=LITTLE,NAMED
! RUN: env FORT_CONVERT=big_endian ./native | FileCheck %s --check-prefixes=BIG,NAMED
! RUN: %rflang -fconvert=native -fconvert=big-endian %s -o big && ./big | FileCheck %s --check-prefixes=BIG,NAMED
! RUN: env FORT_CONVERT=LITTLE_ENDIAN ./big | FileCheck %s --check-prefixes=LITTLE,NAMED
! RUN: %rflang -fconvert=swap %s && ./a.out | FileCheck %s --check-prefixes=BIG,NAMED
! RUN: env FORT_CONVERT=sideways ./native 2> messages | FileCheck %s --check-prefixes=LITTLE,NAMED
! RUN: grep FORT_CONVERT=sideways messages
! RUN: env GFORTRAN_CONVERT_UNIT=5-10 ./native | FileCheck %s --check-prefixes=BIG,NAMED
! RUN: env 'GFORTRAN_CONVERT_UNIT=big_endian;native:11,12' ./native | FileCheck %s --check-prefixes=BIG,NAMED
! RUN: env GFORTRAN_CONVERT_UNIT=little_endian FORT_CONVERT=swap ./big | FileCheck %s --check-prefixes=LITTLE,NAMED
! RUN: env GFORTRAN_CONVERT_UNIT=swap:11 ./native | FileCheck %s --check-prefixes=LITTLE,OVERRULED
! RUN: env GFORTRAN_CONVERT_UNIT=big:10 not ./native 2>&1 | grep "GFORTRAN_CONVERT_UNIT is not valid: 'big' is not"
! RUN: ./big child | grep -x 'child sees nothing'
! RUN: not %rflang -fconvert=middle %s 2>&1 | grep "invalid value 'middle' in '-fconvert=middle'"

! LITTLE: 06000000040302016162
! BIG:    00000006010203046162
! NAMED-NEXT: 06000000040302016162
! OVERRULED-NEXT: 00000006010203046162

program convert
  open (10, file='default.bin', form='unformatted')
  open (11, file='named.bin', form='unformatted', convert='little_endian')
  call show(10, 'default.bin')
  call show(11, 'named.bin')
  if (command_argument_count() > 0) call execute_command_line('echo child sees ${FORT_CONVERT-nothing}')
contains
  subroutine show(unit, name)
    integer :: unit
    character(*) :: name
    integer(1) :: bytes(10)
    write (unit) int(z'01020304'), 'ab'
    close (unit)
    open (unit, file=name, access='stream')
    read (unit) bytes
    print '(10z2.2)', bytes
  end subroutine
end program
