# Copies samples/ to where the program looks for it.
file(GLOB samples CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} samples/*)
foreach(sample ${samples})
    configure_file(${sample} ${CAIRN_DATA_DIR}/${sample} COPYONLY)
endforeach()
