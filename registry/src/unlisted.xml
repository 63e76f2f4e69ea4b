<!-- What gl.xml lacks, in its format. `Registry::load` adds the commands that copy ARB_multitexture's. -->
<registry>
    <enums>
        <enum value="0x83C0" name="GL_SELECTED_TEXTURE_SGIS"/>
        <enum value="0x83C1" name="GL_SELECTED_TEXTURE_COORD_SET_SGIS"/>
        <enum value="0x83C2" name="GL_SELECTED_TEXTURE_TRANSFORM_SGIS"/>
        <enum value="0x83C3" name="GL_MAX_TEXTURES_SGIS"/>
        <enum value="0x83C4" name="GL_MAX_TEXTURE_COORD_SETS_SGIS"/>
        <enum value="0x83C5" name="GL_TEXTURE_COORD_SET_INTERLEAVE_FACTOR_SGIS"/>
        <enum value="0x83C6" name="GL_TEXTURE_ENV_COORD_SET_SGIS"/>
        <enum value="0x83C7" name="GL_TEXTURE0_SGIS"/>
    </enums>
    <commands>
        <command>
            <proto>void <name>glInterleavedTextureCoordSetsSGIS</name></proto>
            <param><ptype>GLint</ptype> <name>factor</name></param>
        </command>
        <command>
            <proto>void <name>glSelectTextureSGIS</name></proto>
            <param><ptype>GLenum</ptype> <name>target</name></param>
        </command>
        <command>
            <proto>void <name>glSelectTextureCoordSetSGIS</name></proto>
            <param><ptype>GLenum</ptype> <name>target</name></param>
        </command>
        <command>
            <proto>void <name>glSelectTextureTransformSGIS</name></proto>
            <param><ptype>GLenum</ptype> <name>target</name></param>
        </command>
    </commands>
    <extensions>
        <extension name="GL_SGIS_multitexture">
            <require>
                <command name="glInterleavedTextureCoordSetsSGIS"/>
                <command name="glSelectTextureSGIS"/>
                <command name="glSelectTextureCoordSetSGIS"/>
                <command name="glSelectTextureTransformSGIS"/>
            </require>
        </extension>
    </extensions>
</registry>
