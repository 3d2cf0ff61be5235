# glowplug_public_library(Name file-name HEADERS header... ARCHIVES target...)
#
# Makes Glowplug::Name, which is shared, and Glowplug::NameStatic. Both hold one object: what the headers'
# GP_API functions reach in the archives, with every other name made local.
function(glowplug_public_library name file_name)
  cmake_parse_arguments(PARSE_ARGV 2 "" "" "" "HEADERS;ARCHIVES")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${_HEADERS})
  foreach(header IN LISTS _HEADERS)
    file(READ "${header}" text)
    string(REGEX MATCHALL "\nGP_API [^(]*\\(" declarations "${text}")
    list(TRANSFORM declarations REPLACE ".*(gp_[a-z0-9_]+)\\($" "\\1")
    list(APPEND names ${declarations})
  endforeach()
  list(TRANSFORM names PREPEND "-Wl,-u," OUTPUT_VARIABLE roots)
  list(TRANSFORM names PREPEND "--keep-global-symbol=" OUTPUT_VARIABLE kept)
  if(GLOWPLUG_SANITIZE MATCHES address)
    list(APPEND kept --keep-global-symbol=___asan_globals_registered) # A common symbol cannot be local.
  endif()
  list(TRANSFORM _ARCHIVES REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archives)

  set(object "${PROJECT_BINARY_DIR}/internal/${file_name}-public.o")
  add_custom_command(
    OUTPUT "${object}"
    COMMAND "${CMAKE_C_COMPILER}" -fuse-ld=lld -r -nostdlib -Wl,--gc-sections ${roots} ${archives}
            -l:libtommath.a -l:libutf8proc.a -l:libyaml.a -o "${object}"
    COMMAND "${CMAKE_OBJCOPY}" ${kept} "${object}"
    DEPENDS ${_ARCHIVES}
    COMMENT "Linking the object of lib${file_name}"
    VERBATIM)
  add_custom_target(Glowplug${name}Object DEPENDS "${object}")

  add_library(Glowplug${name} SHARED "${object}")
  add_library(Glowplug${name}Static STATIC "${object}")
  foreach(variant ${name} ${name}Static)
    add_library(Glowplug::${variant} ALIAS Glowplug${variant})
    add_dependencies(Glowplug${variant} Glowplug${name}Object)
    set_target_properties(Glowplug${variant} PROPERTIES OUTPUT_NAME ${file_name} EXPORT_NAME ${variant}
                          LINKER_LANGUAGE C ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
    target_include_directories(Glowplug${variant} INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
                               $<INSTALL_INTERFACE:include>)
    # Compiled programs call into libm too.
    target_link_libraries(Glowplug${variant} PUBLIC m)
    if(GLOWPLUG_SANITIZE)
      target_link_options(Glowplug${variant} INTERFACE -fsanitize=${GLOWPLUG_SANITIZE})
    endif()
  endforeach()
  # Before 1.0, each minor version may change the interface.
  set_target_properties(Glowplug${name} PROPERTIES VERSION ${PROJECT_VERSION}
                        SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
                        BUILD_RPATH "$ORIGIN" INSTALL_RPATH "$ORIGIN")
  target_link_options(Glowplug${name} PRIVATE -Wl,--gc-sections,-Bsymbolic,-z,now,-z,pack-relative-relocs)
endfunction()
