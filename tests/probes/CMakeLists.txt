# These depend on the ATmega328P's pins, registers, flash size or two-byte return addresses.
set(uno_only adc_bandgap adc_result_held comparator_edge ctc_toggle_period flash_read_wraps
  force_compare input_capture int0_falling int0_level irq_cost prr_timer pwm_fast_duty
  pwm_phase_duty spm_boot_section)

file(GLOB probes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/firmware/probes/*.c)
foreach(source IN LISTS probes)
  get_filename_component(name ${source} NAME_WE)
  avr_firmware(tests/firmware/probes/uno/${name} SOURCES ${source}
    LINK_FLAGS -Wl,--section-start=.bootloader=0x7000)
  if(NOT name IN_LIST uno_only)
    avr_firmware(tests/firmware/probes/mega/${name} MCU atmega2560 SOURCES ${source})
  endif()
endforeach()
