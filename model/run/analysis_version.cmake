# Writes the definition of analysisVersion() to OUTPUT, from the files that SOURCE_LIST names.
file(STRINGS ${SOURCE_LIST} sources ENCODING UTF-8)
foreach(source ${sources})
    file(SHA1 ${source} one)
    string(APPEND all ${one})
endforeach()
string(SHA1 version ${all})
file(WRITE ${OUTPUT} "#include \"model/run/analysis_version.h\"

const char* rankline::analysisVersion()
{
    return \"${version}\";
}
")
