! The routines of Intel's portability library that take the same arguments as GNU Fortran's intrinsics.
module ifport
  intrinsic :: abort, getenv, getgid, getlog, getpid, getuid, hostnm, kill, sleep, system
  intrinsic :: gerror, ierrno, perror
  intrinsic :: ctime, dtime, etime, fdate, gmtime, itime, ltime, secnds, time
  intrinsic :: access, chdir, chmod, getcwd, rename, symlnk, unlink
  intrinsic :: fgetc, flush, fputc, ftell, isatty
  intrinsic :: irand, rand, srand
  intrinsic :: besj0, besj1, besjn, besy0, besy1, besyn, dbesj0, dbesj1, dbesjn, dbesy0, dbesy1, dbesyn
  intrinsic :: lnblnk
end module
