# glowplug_add_program(target SOURCE file [PROFILE file] [NAME name] [OPTIONS option...] [DEPENDS file...])
#
# Compiles a JavaScript program, with all that it imports, to native code that defines `NAME_program`. The code
# is added to `target`, which becomes a new static library if it does not exist. NAME defaults to SOURCE's
# name without its extension. OPTIONS are for `glowplug compile`, such as --script. A change to any script
# brings a rebuild; name other files, such as JSON, in DEPENDS.
function(glowplug_add_program target)
  cmake_parse_arguments(PARSE_ARGV 1 program "" "SOURCE;PROFILE;NAME" "OPTIONS;DEPENDS")
  if(NOT program_SOURCE OR program_UNPARSED_ARGUMENTS OR program_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "Usage: glowplug_add_program(target SOURCE file [PROFILE file] [NAME name] "
                        "[OPTIONS option...] [DEPENDS file...])")
  endif()
  if(NOT TARGET Glowplug::Command)
    message(FATAL_ERROR "glowplug_add_program needs the glowplug command, and this Glowplug was built without it.")
  endif()
  cmake_path(ABSOLUTE_PATH program_SOURCE)
  if(NOT program_NAME)
    cmake_path(GET program_SOURCE STEM LAST_ONLY stem)
    string(MAKE_C_IDENTIFIER "${stem}" program_NAME)
  endif()
  set(profile --no-profile)
  if(program_PROFILE)
    cmake_path(ABSOLUTE_PATH program_PROFILE)
    set(profile --profile "${program_PROFILE}")
  endif()

  set(object "${CMAKE_CURRENT_BINARY_DIR}/${target}-${program_NAME}.o")
  add_custom_command(
    OUTPUT "${object}"
    COMMAND Glowplug::Command compile --emit object --name ${program_NAME} --depfile "${object}.d" -o "${object}"
            ${profile} ${program_OPTIONS} "${program_SOURCE}"
    DEPENDS Glowplug::Command "${program_SOURCE}" ${program_PROFILE} ${program_DEPENDS}
    DEPFILE "${object}.d"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Compiling the JavaScript program ${program_NAME}"
    VERBATIM)
  if(NOT TARGET ${target})
    add_library(${target} STATIC)
    set_target_properties(${target} PROPERTIES LINKER_LANGUAGE C)
  endif()
  target_sources(${target} PRIVATE "${object}")
endfunction()
