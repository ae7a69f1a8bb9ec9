# Run as a script: writes OUTPUT, a source file that defines builtinFiles() from FILES (relative to ROOT, |-separated).
string(REPLACE "|" ";" files "${FILES}")
set(entries "")
foreach(file IN LISTS files)
    file(READ ${ROOT}/${file} text)
    string(APPEND entries "        {\"${file}\", R\"builtin_file(${text})builtin_file\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"engine/manifest/document/builtin_files.hpp\"

std::span<const stowage::manifest::BuiltinFile> stowage::manifest::builtinFiles() {
    static const std::vector<BuiltinFile> files{
${entries}    };
    return files;
}
")
