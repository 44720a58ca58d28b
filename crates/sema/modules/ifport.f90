! The common routines of Intel's portability library.
module ifport
  ! These take the same arguments as GNU Fortran's intrinsics.
  intrinsic :: abort, getenv, getgid, getlog, getpid, getuid, hostnm, kill, sleep, system
  intrinsic :: gerror, ierrno, perror
  intrinsic :: ctime, dtime, etime, fdate, gmtime, itime, ltime, secnds, time
  intrinsic :: access, chdir, chmod, getcwd, rename, symlnk, unlink
  intrinsic :: fgetc, flush, fputc, ftell, isatty
  intrinsic :: irand, rand, srand
  intrinsic :: besj0, besj1, besjn, besy0, besy1, besyn, dbesj0, dbesj1, dbesjn, dbesy0, dbesy1, dbesyn
  intrinsic :: lnblnk

  interface
    logical(4) function changedirqq(dir) bind(c, name='rflang2_changedirqq')
      character(*), intent(in) :: dir
    end function
    logical(4) function deldirqq(dir) bind(c, name='rflang2_deldirqq')
      character(*), intent(in) :: dir
    end function
    logical(4) function makedirqq(dirname) bind(c, name='rflang2_makedirqq')
      character(*), intent(in) :: dirname
    end function
    logical(4) function renamefileqq(oldname, newname) bind(c, name='rflang2_renamefileqq')
      character(*), intent(in) :: oldname, newname
    end function
    integer(4) function getenvqq(varname, value) bind(c, name='rflang2_getenvqq')
      character(*), intent(in) :: varname
      character(*), intent(out) :: value
    end function
    logical(4) function setenvqq(varname) bind(c, name='rflang2_setenvqq')
      character(*), intent(in) :: varname
    end function
    logical(4) function systemqq(commandline) bind(c, name='rflang2_systemqq')
      character(*), intent(in) :: commandline
    end function
    subroutine sleepqq(duration) bind(c, name='rflang2_sleepqq')
      integer(4), value :: duration
    end subroutine
    real(8) function timef() bind(c, name='rflang2_timef')
    end function
  end interface

  interface qsort
    subroutine qsort_4(array, len, isize, compar) bind(c, name='rflang2_qsort_4')
      !dir$ ignore_tkr array
      integer(1) :: array(*)
      integer(4), value :: len, isize
      integer(2), external :: compar
    end subroutine
    subroutine qsort_8(array, len, isize, compar) bind(c, name='rflang2_qsort_8')
      !dir$ ignore_tkr array
      integer(1) :: array(*)
      integer(8), value :: len, isize
      integer(2), external :: compar
    end subroutine
  end interface
  private :: qsort_4, qsort_8
end module
