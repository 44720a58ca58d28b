! RUN: not %rflang -fsyntax-only %s 2>&1 | FileCheck %s --implicit-check-not='{{[0-9]}}: error:'
module constants
  real, parameter :: gravity = 9.81, light = 3e8
  type :: body
  end type
  interface
    subroutine drop(what)
      ! CHECK: [[@LINE+2]]:12: error: there is no derived type named 'body'
      ! CHECK: add 'import :: body'
      type(body) :: what
    end subroutine
  end interface
end module

subroutine without_use
  implicit none
  ! CHECK: [[@LINE+2]]:8: error: the kind 'real64' is not declared
  ! CHECK: add 'use iso_fortran_env, only: real64'
  real(real64) :: height
  real(real64) :: speed
  ! CHECK: [[@LINE+2]]:12: error: 'gravity' has no declared type
  ! CHECK: add 'use constants, only: gravity'
  print *, gravity
  ! CHECK: [[@LINE+2]]:12: error: 'hieght' has no declared type
  ! CHECK: did you mean 'height'?
  print *, hieght
end subroutine

subroutine with_only
  use constants, only: gravity
  implicit none
  ! CHECK: [[@LINE+2]]:12: error: 'light' has no declared type
  ! CHECK: module 'constants' has that name, but the USE statement leaves it out
  print *, light
end subroutine
