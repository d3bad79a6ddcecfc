include(GNUInstallDirs)
set(data ${CMAKE_INSTALL_DATADIR})
set(app_id org.rankline.Rankline)
set(maintainer "The Rankline authors <maintainers@rankline.invalid>")

# Debian's policy wants these compressed, with no time stamp inside.
find_program(GZIP gzip)
if(GZIP)
    set(changelog ${CMAKE_CURRENT_BINARY_DIR}/changelog)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS rankline.1 ../CHANGELOG.md)
    # Debian's tools read only their own form of a changelog, so the section of this version is put into it.
    file(READ ../CHANGELOG.md changes)
    if(NOT changes MATCHES "\n## ${PROJECT_VERSION}\n(.*)")
        message(FATAL_ERROR "CHANGELOG.md has no section for ${PROJECT_VERSION}")
    endif()
    string(REGEX REPLACE "\n## .*" "" changes "${CMAKE_MATCH_1}")
    string(STRIP "${changes}" changes)
    string(REGEX REPLACE "\n([^\n])" "\n    \\1" changes "${changes}")
    file(WRITE ${changelog} "rankline (${PROJECT_VERSION}) unstable; urgency=medium\n\n  * ${changes}\n\n"
        " -- ${maintainer}  Thu, 31 Dec 2026 00:00:00 +0000\n")
    execute_process(COMMAND ${GZIP} -9nc ${changelog} OUTPUT_FILE ${changelog}.gz)
    execute_process(COMMAND ${GZIP} -9nc ${CMAKE_CURRENT_SOURCE_DIR}/rankline.1
        OUTPUT_FILE ${CMAKE_CURRENT_BINARY_DIR}/rankline.1.gz)
    install(FILES ${changelog}.gz DESTINATION ${data}/doc/rankline)
    foreach(program rankline rankline-slurm)
        install(FILES ${CMAKE_CURRENT_BINARY_DIR}/rankline.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1
            RENAME ${program}.1.gz)
    endforeach()
endif()

install(TARGETS rankline BUNDLE DESTINATION .)
install(PROGRAMS rankline-slurm TYPE BIN)
install(FILES ${app_id}.desktop DESTINATION ${data}/applications)
install(FILES ${app_id}.metainfo.xml DESTINATION ${data}/metainfo)
install(FILES ../resources/icons/rankline.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
install(FILES completion.bash DESTINATION ${data}/bash-completion/completions RENAME rankline)
install(FILES copyright ../CHANGELOG.md ../README.md ../README.zh-CN.md DESTINATION ${data}/doc/rankline)
install(DIRECTORY ../docs DESTINATION ${data}/doc/rankline)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME rankline)
set(CPACK_PACKAGE_CONTACT ${maintainer})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "viewer for profiles of distributed machine-learning jobs")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Rankline opens Ascend, PyTorch Kineto, Nsight Systems, XPlane and Chrome
traces, puts all ranks on one clock, names the rank that kept the others
waiting and exports the timeline as a figure. From the dumps of PyTorch's
flight recorder it traces a hang to its root.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What the linker cannot see: the platform plug-ins, and a font for the labels.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-noto-cjk | fonts-wqy-microhei, qt6-translations-l10n")
include(CPack)
