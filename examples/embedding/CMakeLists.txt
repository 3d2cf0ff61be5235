# Builds against an installed Glowplug:
#
#   cmake -S . -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build
cmake_minimum_required(VERSION 3.25)
project(GlowplugExamples C CXX)

set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 11)
add_compile_options(-Wall -Wextra -Wpedantic -Werror -Wno-unused-parameter -Wno-missing-field-initializers)
find_package(Glowplug 0.1 REQUIRED)
find_package(Threads REQUIRED)

add_executable(hello hello.c)
target_link_libraries(hello Glowplug::EngineStatic)

add_executable(host_objects host_objects.cpp)
target_link_libraries(host_objects Glowplug::Engine)

add_executable(modules modules.c)
target_link_libraries(modules Glowplug::Engine)

add_executable(limits limits.c)
target_link_libraries(limits Glowplug::Engine Threads::Threads)

if(NOT TARGET Glowplug::Optimizer)
  return()
endif()

add_executable(jit jit.c)
target_link_libraries(jit Glowplug::OptimizerStatic)

add_executable(frequencies frequencies.c)
target_link_libraries(frequencies Glowplug::Optimizer)

# An application usually commits its profile. Here the build records one, by running rules/train.mjs.
add_custom_command(OUTPUT pricing.profile.yaml DEPENDS rules/train.mjs rules/pricing.mjs rules/discounts.mjs
                   COMMAND Glowplug::Command record -o pricing.profile.yaml "${PROJECT_SOURCE_DIR}/rules/train.mjs")
add_executable(compiled compiled.c)
target_link_libraries(compiled Glowplug::Engine)
glowplug_add_program(compiled SOURCE rules/pricing.mjs PROFILE "${PROJECT_BINARY_DIR}/pricing.profile.yaml")

find_program(LLVM_CONFIG llvm-config-${Glowplug_LLVM_VERSION})
if(LLVM_CONFIG)
  execute_process(COMMAND "${LLVM_CONFIG}" --includedir --libfiles --link-shared OUTPUT_VARIABLE llvm)
  string(REGEX MATCHALL "[^\n]+" llvm "${llvm}")
  list(POP_FRONT llvm llvm_headers llvm_library)
  add_executable(llvm_module llvm_module.c)
  target_include_directories(llvm_module SYSTEM PRIVATE "${llvm_headers}")
  target_link_libraries(llvm_module Glowplug::Optimizer "${llvm_library}")
endif()
