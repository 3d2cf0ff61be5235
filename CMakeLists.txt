cmake_minimum_required(VERSION 3.25)
project(Glowplug VERSION 0.1.0 LANGUAGES C DESCRIPTION "JavaScript optimizing compiler and engine")

if(NOT CMAKE_C_COMPILER_ID STREQUAL Clang OR CMAKE_C_COMPILER_VERSION VERSION_LESS 19)
  message(FATAL_ERROR "Glowplug is built with Clang 19 or later: configure with -DCMAKE_C_COMPILER=clang-19. "
                      "An installed copy works with any compiler.")
endif()

option(GLOWPLUG_OPTIMIZER "Build the optimizer and the command, which need LLVM's development files" ON)
option(GLOWPLUG_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(GLOWPLUG_INSTALL "Make install rules" ${PROJECT_IS_TOP_LEVEL})
set(GLOWPLUG_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

set(CMAKE_C_STANDARD 23)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_C_FLAGS_DEBUG "-O1 -gline-tables-only -fno-omit-frame-pointer")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/internal")

add_compile_definitions(_GNU_SOURCE GLOWPLUG_VERSION="${PROJECT_VERSION}")
# Cells are viewed through several struct types, and no tier may fuse a multiplication with an addition.
add_compile_options(-Wall -Wextra $<$<BOOL:${PROJECT_IS_TOP_LEVEL}>:-Werror> -Wno-unused-parameter -Wno-missing-field-initializers
                    -fno-strict-aliasing -ffp-contract=off -fno-math-errno -march=x86-64-v2
                    -ffunction-sections -fdata-sections -fvisibility=hidden)
add_link_options(-fuse-ld=lld)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  add_compile_options(-O2 -DNDEBUG)
endif()
if(GLOWPLUG_SANITIZE)
  add_compile_options(-fsanitize=${GLOWPLUG_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${GLOWPLUG_SANITIZE})
endif()
include_directories(src include "${PROJECT_BINARY_DIR}/generated")

include(cmake/libraries.cmake)
include(cmake/GlowplugProgram.cmake)

# Each source is compiled once, into one of these internal archives. The public libraries are linked from them.
file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS src/support/*.c src/bytecode/*.c src/frontend/*.c
     src/feedback/*.c src/runtime/*.c)
file(GLOB api_sources CONFIGURE_DEPENDS src/runtime/api/*.c)
list(FILTER api_sources EXCLUDE REGEX "/attachment\\.c$")
list(REMOVE_ITEM engine_sources ${api_sources})
add_library(glowplug-engine STATIC ${engine_sources})
target_link_libraries(glowplug-engine PUBLIC libtommath.a libutf8proc.a libyaml.a)
# Node's modules are embedded as source text.
set(modules_folder "${PROJECT_SOURCE_DIR}/src/runtime/host/modules")
file(GLOB_RECURSE modules CONFIGURE_DEPENDS RELATIVE "${modules_folder}" "${modules_folder}/*.js")
foreach(module IN LISTS modules)
  string(REGEX REPLACE "\\.js$" "" name "${module}")
  string(MAKE_C_IDENTIFIER "${module}" text)
  string(APPEND module_texts "static const unsigned char ${text}[] = {\n#embed <${module}>\n};\n")
  string(APPEND module_rows "{\"node:${name}\", (const char *)${text}, sizeof(${text})},\n")
endforeach()
file(CONFIGURE OUTPUT generated/built_in_files.inc
     CONTENT "${module_texts}static const EmbeddedFile embedded_files[] = {\n${module_rows}};\n")
set_property(SOURCE src/runtime/host/built_in.c PROPERTY COMPILE_OPTIONS "--embed-dir=${modules_folder}")
# Pairing two registers in a vector stalls on their stores, and each step should keep its own indirect jumps.
set_source_files_properties(src/runtime/interpreter/dispatch.c PROPERTIES COMPILE_OPTIONS
  "-fno-slp-vectorize;-mllvm;-enable-tail-merge=false;-mllvm;-tail-dup-size=6")
if(GLOWPLUG_SANITIZE MATCHES address)
  # Clang cannot realign a `preserve_none` frame, as guarding its locals would need.
  set_property(SOURCE src/runtime/interpreter/dispatch.c APPEND PROPERTY COMPILE_OPTIONS "-mllvm=-asan-stack=0")
endif()

add_library(glowplug-api STATIC ${api_sources})
target_link_libraries(glowplug-api PUBLIC glowplug-engine m)
glowplug_public_library(Engine glowplug HEADERS include/glowplug/engine.h src/runtime/api/attachment.h
                        ARCHIVES glowplug-api glowplug-engine)

if(GLOWPLUG_OPTIMIZER)
  include(cmake/optimizer.cmake)
endif()
if(GLOWPLUG_INSTALL)
  include(cmake/install.cmake)
endif()
if(NOT GLOWPLUG_TESTS OR NOT GLOWPLUG_OPTIMIZER)
  return()
endif()

enable_testing()
file(GLOB unit_tests CONFIGURE_DEPENDS tests/unit/*_test.c)
foreach(source IN LISTS unit_tests)
  get_filename_component(name "${source}" NAME_WE)
  add_executable(${name} "${source}")
  target_link_libraries(${name} PRIVATE glowplug-optimizer glowplug-api cmocka)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests"
                                           BUILD_RPATH "$ORIGIN/../lib")
  add_dependencies(${name} glowplug-llvm)
  add_test(NAME ${name} COMMAND ${name})
endforeach()

add_subdirectory(tests)
