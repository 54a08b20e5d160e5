# Copies samples/ and shelf/ to where the program looks for them.
file(GLOB samples CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} samples/* shelf/*/*.json)
foreach(sample ${samples})
    configure_file(${sample} ${CAIRN_DATA_DIR}/${sample} COPYONLY)
endforeach()
