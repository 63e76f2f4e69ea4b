!!ARBfp1.0
# One point light on a normal-mapped surface, with Blinn's highlight.
OPTION ARB_fog_exp2;

PARAM lamp      = { 1.5, 1.25, 0.9 };
PARAM falloff   = 0.012;
PARAM shininess = 40;
TEMP  albedo, normal, light, halfway, terms, color, scale;

TEX albedo, fragment.texcoord[0], texture[0], 2D;
TEX normal, fragment.texcoord[0], texture[1], 2D;
MAD normal, normal, 2, -1;
DP3 normal.w, normal, normal;
RSQ normal.w, normal.w;
MUL normal.xyz, normal, normal.w;

DP3 scale.x, fragment.texcoord[1], fragment.texcoord[1];
RSQ light.w, scale.x;
MUL light.xyz, fragment.texcoord[1], light.w;
MAD scale.x, scale.x, falloff, 1;
RCP scale.x, scale.x;

DP3 halfway.w, fragment.texcoord[2], fragment.texcoord[2];
RSQ halfway.w, halfway.w;
MAD halfway.xyz, fragment.texcoord[2], halfway.w, light;
DP3 halfway.w, halfway, halfway;
RSQ halfway.w, halfway.w;
MUL halfway.xyz, halfway, halfway.w;

DP3 terms.x, normal, light;
DP3 terms.y, normal, halfway;
MOV terms.w, shininess;
LIT terms, terms;

# A bump catches no light on a face that is turned away from it.
MUL_SAT scale.y, light.z, 8;
MUL scale.x, scale.x, scale.y;

MUL color, albedo, terms.y;
MAD color, terms.z, 0.3, color;
MUL color, color, scale.x;
MUL result.color, color, lamp;
END
