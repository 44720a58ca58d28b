; REQUIRES: ir-input, arm-registered-target
; RUN: %rflang --target=armv7-none-eabi -fropi -S %s -o - | FileCheck %s --check-prefixes=ROPI,ABSOLUTE
; RUN: %rflang --target=armv7-none-eabi -fropi -frwpi -S %s -o - | FileCheck %s --check-prefixes=ROPI,RWPI
; ROPI: :lower16:({{.*}}table{{.*}}-(.LPC
; ABSOLUTE: :lower16:{{.*state[^(]*$}}
; RWPI: :lower16:{{.*}}state{{.*}}(sbrel)

@table = dso_local constant i32 1
@state = dso_local global i32 2

define ptr @table_address() {
  ret ptr @table
}

define ptr @state_address() {
  ret ptr @state
}
