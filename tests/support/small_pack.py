"""A pack of two species and one move."""

from engine.content.pack.files import read_pack

TABLES = {
    "pack": "format,mode\n1,replace\n",
    "moves": "id,name_en,name_pt,element,category,power,accuracy,cooldown,windup,effects\n"
    "nip,Nip,Beliscão,fire,physical,40,100,1.4,0,burn@5 foe_speed=-1\n",
    "species": "id,name,element,element2,role,rarity,hp,attack,defense,sp_attack,sp_defense,speed,"
    "evolves_to,evolves_at,starter,pattern,calmed_by,lore_en,lore_pt\n"
    'tico,Tição,fire,,tank,common,41,42,43,44,45,46,tora,16,yes,rain,play feed,"Small, warm.",Miúdo.\n'
    "tora,Tora,fire,rock,tank,rare,61,62,63,64,65,66,,,,wall,hum,Big.,Grande.\n",
    "learnsets": "species,level,move\ntico,1,nip\ntora,1,nip\n",
}


def save_tables(folder, save=str.encode, **tables):
    folder.mkdir(exist_ok=True)
    for name, text in (TABLES | tables).items():
        (folder / f"{name}.csv").write_bytes(save(text))


def pack_in(folder, save=str.encode, **tables):
    save_tables(folder, save, **tables)
    return read_pack(folder)
