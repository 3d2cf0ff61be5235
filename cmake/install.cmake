# Install rules and the Debian package. The command finds its parts in ../lib, so that folder's name is fixed,
# and the whole tree may be moved.
include(CMakePackageConfigHelpers)

set(installed GlowplugEngine GlowplugEngineStatic)
set(packages glowplug)
install(FILES include/glowplug/engine.h DESTINATION include/glowplug)
if(GLOWPLUG_OPTIMIZER)
  list(APPEND installed GlowplugOptimizer GlowplugOptimizerStatic glowplug)
  list(APPEND packages glowplug-optimizer)
  install(FILES include/glowplug/optimizer.h DESTINATION include/glowplug)
  install(TARGETS glowplug-llvm LIBRARY DESTINATION lib)
  install(FILES $<TARGET_FILE:glowplug-runtime> DESTINATION lib)
  file(ARCHIVE_CREATE OUTPUT "${PROJECT_BINARY_DIR}/glowplug.1.gz" PATHS "${PROJECT_SOURCE_DIR}/docs/glowplug.1"
       FORMAT raw COMPRESSION GZip MTIME 2000-01-01)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS docs/glowplug.1)
  install(FILES "${PROJECT_BINARY_DIR}/glowplug.1.gz" DESTINATION share/man/man1)
endif()
install(TARGETS ${installed} EXPORT Glowplug RUNTIME DESTINATION bin LIBRARY DESTINATION lib ARCHIVE DESTINATION lib)

foreach(package IN LISTS packages)
  configure_file(cmake/${package}.pc.in ${package}.pc @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/${package}.pc" DESTINATION lib/pkgconfig)
endforeach()

install(EXPORT Glowplug NAMESPACE Glowplug:: FILE GlowplugTargets.cmake DESTINATION lib/cmake/Glowplug)
write_basic_package_version_file(GlowplugConfigVersion.cmake COMPATIBILITY SameMinorVersion)
configure_file(cmake/GlowplugConfig.cmake.in GlowplugConfig.cmake @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/GlowplugConfig.cmake" cmake/GlowplugProgram.cmake
              "${PROJECT_BINARY_DIR}/GlowplugConfigVersion.cmake" DESTINATION lib/cmake/Glowplug)

install(FILES LICENSE DESTINATION share/doc/glowplug RENAME copyright)
install(FILES src/support/generated/UNICODE-LICENSE.txt DESTINATION share/doc/glowplug)
install(DIRECTORY docs/ DESTINATION share/doc/glowplug FILES_MATCHING PATTERN "*.md")
# These libraries are linked in, so their terms go along.
foreach(library libtommath libutf8proc libxxhash libyaml)
  file(REAL_PATH /usr/share/doc/${library}-dev/copyright terms)
  install(FILES "${terms}" DESTINATION share/doc/glowplug RENAME ${library}.copyright OPTIONAL)
endforeach()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_NAME glowplug)
  set(CPACK_PACKAGE_CONTACT "The Glowplug project")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Runs JavaScript, records how it behaves, and compiles it to native code.")
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  if(GLOWPLUG_OPTIMIZER)
    # `glowplug compile` links with cc and objcopy.
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "gcc | c-compiler, libc6-dev, binutils")
  endif()
  include(CPack)
endif()
