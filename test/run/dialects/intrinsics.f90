! The intrinsics for one kind of integer, and `ifport`.
! RUN: %run_program
use ifport, only: getcwd, getpid, lnblnk, system
implicit none
character(4096) :: folder

if (babs(-3_1) /= 3 .or. kind(babs(-3_1)) /= 1) error stop 1
if (biand(6_1, 3_1) /= 2 .or. kind(biand(6_1, 3_1)) /= 1) error stop 2
if (bbclr(7_1, 1_1) /= 5 .or. kind(bbclr(7_1, 1_1)) /= 1) error stop 3
if (bbits(14_1, 1_1, 2_1) /= 3 .or. kind(bbits(14_1, 1_1, 2_1)) /= 1) error stop 4
if (bbset(1_1, 2_1) /= 5 .or. kind(bbset(1_1, 2_1)) /= 1) error stop 5
if (bieor(6_1, 3_1) /= 5 .or. kind(bieor(6_1, 3_1)) /= 1) error stop 6
if (bior(6_1, 3_1) /= 7 .or. kind(bior(6_1, 3_1)) /= 1) error stop 7
if (bshft(3_1, 2_1) /= 12 .or. kind(bshft(3_1, 2_1)) /= 1) error stop 8
if (bshftc(3_1, 2_1, 3_1) /= 5 .or. kind(bshftc(3_1, 2_1, 3_1)) /= 1) error stop 9
if (bmod(7_1, 4_1) /= 3 .or. kind(bmod(7_1, 4_1)) /= 1) error stop 10
if (bnot(0_1) /= -1 .or. kind(bnot(0_1)) /= 1) error stop 11
if (.not. bbtest(2_1, 1_1) .or. bbtest(2_1, 0_1)) error stop 12

if (iiabs(-3_2) /= 3 .or. kind(iiabs(-3_2)) /= 2) error stop 13
if (iiand(6_2, 3_2) /= 2 .or. kind(iiand(6_2, 3_2)) /= 2) error stop 14
if (iibclr(7_2, 1_2) /= 5 .or. kind(iibclr(7_2, 1_2)) /= 2) error stop 15
if (iibits(14_2, 1_2, 2_2) /= 3 .or. kind(iibits(14_2, 1_2, 2_2)) /= 2) error stop 16
if (iibset(1_2, 2_2) /= 5 .or. kind(iibset(1_2, 2_2)) /= 2) error stop 17
if (iieor(6_2, 3_2) /= 5 .or. kind(iieor(6_2, 3_2)) /= 2) error stop 18
if (iior(6_2, 3_2) /= 7 .or. kind(iior(6_2, 3_2)) /= 2) error stop 19
if (iishft(3_2, 2_2) /= 12 .or. kind(iishft(3_2, 2_2)) /= 2) error stop 20
if (iishftc(3_2, 2_2, 3_2) /= 5 .or. kind(iishftc(3_2, 2_2, 3_2)) /= 2) error stop 21
if (imod(7_2, 4_2) /= 3 .or. kind(imod(7_2, 4_2)) /= 2) error stop 22
if (inot(0_2) /= -1 .or. kind(inot(0_2)) /= 2) error stop 23
if (iidim(7_2, 4_2) /= 3 .or. kind(iidim(7_2, 4_2)) /= 2) error stop 24
if (iisign(7_2, -1_2) /= -7 .or. kind(iisign(7_2, -1_2)) /= 2) error stop 25
if (imax0(1_2, 2_2) /= 2 .or. kind(imax0(1_2, 2_2)) /= 2) error stop 26
if (imin0(1_2, 2_2) /= 1 .or. kind(imin0(1_2, 2_2)) /= 2) error stop 27
if (.not. bitest(2_2, 1_2) .or. bitest(2_2, 0_2)) error stop 28
if (iifix(2.7) /= 2 .or. kind(iifix(2.7)) /= 2) error stop 29
if (iint(2.7) /= 2 .or. kind(iint(2.7)) /= 2) error stop 30
if (inint(2.7) /= 3 .or. kind(inint(2.7)) /= 2) error stop 31
if (iidint(2.7d0) /= 2 .or. kind(iidint(2.7d0)) /= 2) error stop 32
if (iidnnt(2.7d0) /= 3 .or. kind(iidnnt(2.7d0)) /= 2) error stop 33
if (imax1(1.5, 2.5) /= 2 .or. kind(imax1(1.5, 2.5)) /= 2) error stop 34
if (imin1(1.5, 2.5) /= 1 .or. kind(imin1(1.5, 2.5)) /= 2) error stop 35
if (floati(2_2) /= 2 .or. kind(floati(2_2)) /= 4) error stop 36
if (dfloti(2_2) /= 2 .or. kind(dfloti(2_2)) /= 8) error stop 37
if (aimax0(1_2, 2_2) /= 2 .or. kind(aimax0(1_2, 2_2)) /= 4) error stop 38
if (aimin0(1_2, 2_2) /= 1 .or. kind(aimin0(1_2, 2_2)) /= 4) error stop 39

if (jiabs(-3_4) /= 3 .or. kind(jiabs(-3_4)) /= 4) error stop 40
if (jiand(6_4, 3_4) /= 2 .or. kind(jiand(6_4, 3_4)) /= 4) error stop 41
if (jibclr(7_4, 1_4) /= 5 .or. kind(jibclr(7_4, 1_4)) /= 4) error stop 42
if (jibits(14_4, 1_4, 2_4) /= 3 .or. kind(jibits(14_4, 1_4, 2_4)) /= 4) error stop 43
if (jibset(1_4, 2_4) /= 5 .or. kind(jibset(1_4, 2_4)) /= 4) error stop 44
if (jieor(6_4, 3_4) /= 5 .or. kind(jieor(6_4, 3_4)) /= 4) error stop 45
if (jior(6_4, 3_4) /= 7 .or. kind(jior(6_4, 3_4)) /= 4) error stop 46
if (jishft(3_4, 2_4) /= 12 .or. kind(jishft(3_4, 2_4)) /= 4) error stop 47
if (jishftc(3_4, 2_4, 3_4) /= 5 .or. kind(jishftc(3_4, 2_4, 3_4)) /= 4) error stop 48
if (jmod(7_4, 4_4) /= 3 .or. kind(jmod(7_4, 4_4)) /= 4) error stop 49
if (jnot(0_4) /= -1 .or. kind(jnot(0_4)) /= 4) error stop 50
if (jidim(7_4, 4_4) /= 3 .or. kind(jidim(7_4, 4_4)) /= 4) error stop 51
if (jisign(7_4, -1_4) /= -7 .or. kind(jisign(7_4, -1_4)) /= 4) error stop 52
if (jmax0(1_4, 2_4) /= 2 .or. kind(jmax0(1_4, 2_4)) /= 4) error stop 53
if (jmin0(1_4, 2_4) /= 1 .or. kind(jmin0(1_4, 2_4)) /= 4) error stop 54
if (.not. bjtest(2_4, 1_4) .or. bjtest(2_4, 0_4)) error stop 55
if (jifix(2.7) /= 2 .or. kind(jifix(2.7)) /= 4) error stop 56
if (jint(2.7) /= 2 .or. kind(jint(2.7)) /= 4) error stop 57
if (jnint(2.7) /= 3 .or. kind(jnint(2.7)) /= 4) error stop 58
if (jidint(2.7d0) /= 2 .or. kind(jidint(2.7d0)) /= 4) error stop 59
if (jidnnt(2.7d0) /= 3 .or. kind(jidnnt(2.7d0)) /= 4) error stop 60
if (jmax1(1.5, 2.5) /= 2 .or. kind(jmax1(1.5, 2.5)) /= 4) error stop 61
if (jmin1(1.5, 2.5) /= 1 .or. kind(jmin1(1.5, 2.5)) /= 4) error stop 62
if (floatj(2_4) /= 2 .or. kind(floatj(2_4)) /= 4) error stop 63
if (dflotj(2_4) /= 2 .or. kind(dflotj(2_4)) /= 8) error stop 64
if (ajmax0(1_4, 2_4) /= 2 .or. kind(ajmax0(1_4, 2_4)) /= 4) error stop 65
if (ajmin0(1_4, 2_4) /= 1 .or. kind(ajmin0(1_4, 2_4)) /= 4) error stop 66

if (kiabs(-3_8) /= 3 .or. kind(kiabs(-3_8)) /= 8) error stop 67
if (kiand(6_8, 3_8) /= 2 .or. kind(kiand(6_8, 3_8)) /= 8) error stop 68
if (kibclr(7_8, 1_8) /= 5 .or. kind(kibclr(7_8, 1_8)) /= 8) error stop 69
if (kibits(14_8, 1_8, 2_8) /= 3 .or. kind(kibits(14_8, 1_8, 2_8)) /= 8) error stop 70
if (kibset(1_8, 2_8) /= 5 .or. kind(kibset(1_8, 2_8)) /= 8) error stop 71
if (kieor(6_8, 3_8) /= 5 .or. kind(kieor(6_8, 3_8)) /= 8) error stop 72
if (kior(6_8, 3_8) /= 7 .or. kind(kior(6_8, 3_8)) /= 8) error stop 73
if (kishft(3_8, 2_8) /= 12 .or. kind(kishft(3_8, 2_8)) /= 8) error stop 74
if (kishftc(3_8, 2_8, 3_8) /= 5 .or. kind(kishftc(3_8, 2_8, 3_8)) /= 8) error stop 75
if (kmod(7_8, 4_8) /= 3 .or. kind(kmod(7_8, 4_8)) /= 8) error stop 76
if (knot(0_8) /= -1 .or. kind(knot(0_8)) /= 8) error stop 77
if (kidim(7_8, 4_8) /= 3 .or. kind(kidim(7_8, 4_8)) /= 8) error stop 78
if (kisign(7_8, -1_8) /= -7 .or. kind(kisign(7_8, -1_8)) /= 8) error stop 79
if (kmax0(1_8, 2_8) /= 2 .or. kind(kmax0(1_8, 2_8)) /= 8) error stop 80
if (kmin0(1_8, 2_8) /= 1 .or. kind(kmin0(1_8, 2_8)) /= 8) error stop 81
if (.not. bktest(2_8, 1_8) .or. bktest(2_8, 0_8)) error stop 82
if (kifix(2.7) /= 2 .or. kind(kifix(2.7)) /= 8) error stop 83
if (kint(2.7) /= 2 .or. kind(kint(2.7)) /= 8) error stop 84
if (knint(2.7) /= 3 .or. kind(knint(2.7)) /= 8) error stop 85
if (kidint(2.7d0) /= 2 .or. kind(kidint(2.7d0)) /= 8) error stop 86
if (kidnnt(2.7d0) /= 3 .or. kind(kidnnt(2.7d0)) /= 8) error stop 87
if (kmax1(1.5, 2.5) /= 2 .or. kind(kmax1(1.5, 2.5)) /= 8) error stop 88
if (kmin1(1.5, 2.5) /= 1 .or. kind(kmin1(1.5, 2.5)) /= 8) error stop 89
if (floatk(2_8) /= 2 .or. kind(floatk(2_8)) /= 4) error stop 90
if (dflotk(2_8) /= 2 .or. kind(dflotk(2_8)) /= 8) error stop 91
if (akmax0(1_8, 2_8) /= 2 .or. kind(akmax0(1_8, 2_8)) /= 4) error stop 92
if (akmin0(1_8, 2_8) /= 1 .or. kind(akmin0(1_8, 2_8)) /= 4) error stop 93

if (getcwd(folder) /= 0 .or. scan(folder(:3), '/\') == 0 .or. lnblnk(folder) < 2) error stop 'getcwd'
if (getpid() <= 0) error stop 'getpid'
if (system('exit 0') /= 0) error stop 'system'
end
