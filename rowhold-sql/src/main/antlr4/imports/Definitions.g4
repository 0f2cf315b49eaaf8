parser grammar Definitions;

definition
    : tableDefinition                                                            # createTable
    | ((CREATE (OR REPLACE)? | REPLACE) RECURSIVE? VIEW | CV) qualifiedName columnList?
      AS (lock* query | '(' lock+ query ')')
      (WITH (CASCADED | LOCAL)? CHECK OPTION)?                                   # createView
    | CREATE secondaryIndex (',' secondaryIndex)* ON qualifiedName               # createIndexOn
    | CREATE UNIQUE? INDEX (ifNotExists? identifier)? ON qualifiedName
      '(' ordering (',' ordering)* ')'                                           # createIndex
    | CREATE SEQUENCE ifNotExists? qualifiedName numbering                       # createSequence
    | CREATE SCHEMA ifNotExists? identifier                                      # createSchema
    | (CREATE DATABASE | CD) identifier (FROM identifier)? AS ~';'+              # createDatabase
    | DROP kind=(TABLE | VIEW | INDEX | SEQUENCE | SCHEMA) ifExists? qualifiedName
      (CASCADE | RESTRICT | ALL)?                                                # drop
    | DROP TEMPORARY TABLE qualifiedName                                         # dropOwnRows
    | DROP INDEX ALL? columnList indexOrder? ON qualifiedName                    # dropIndexOf
    | DROP INDEX identifier ON qualifiedName                                     # dropIndexOn
    | ALTER TABLE ifExists? qualifiedName alteration (',' alteration)*           # alterTable
    | ALTER VIEW qualifiedName RENAME TO identifier                              # renameView
    | ALTER SEQUENCE qualifiedName numbering (restart numbering)?                # alterSequence
    | TRUNCATE TABLE? qualifiedName (',' qualifiedName)* ((RESTART | CONTINUE) IDENTITY)?
      (CASCADE | RESTRICT)?                                                      # truncate
    | (GRANT | REVOKE) privileges ON (TABLE | kind=(SEQUENCE | PROCEDURE | FUNCTION))? qualifiedName (',' qualifiedName)*
      grantees                                                                   # grant
    | RENAME (TABLE | VIEW) qualifiedName (TO | AS) qualifiedName                # rename
    | COMMENT ON? (kind=(TABLE | VIEW | COLUMN))? path (AS | IS)? (STRING | NULL) # comment
    | (COLLECT WORD? | DROP) statistics
      ((USING | COLUMN | INDEX) ~(ON | ';')*)? (ON TEMPORARY?)? qualifiedName
      ((COLUMN | INDEX | FROM) ~';'*)?                                           # collectStatistics
    ;

alteration
    : ADD identifier (nullability | columnDefault | check | typeAttribute | compression)+ # addAttributes
    | ADD (COLUMN? ifNotExists? columnDefinition | tableConstraint)              # addPart
    | ADD '(' columnDefinition (',' columnDefinition)* ')'                       # addColumns
    | DROP FOREIGN KEY columnList references                                     # dropHint
    | DROP (COLUMN | CONSTRAINT)? ifExists? identifier (CASCADE | RESTRICT)?     # dropPart
    | ALTER COLUMN? identifier columnChange                                      # alterColumn
    | RENAME ((COLUMN | CONSTRAINT)? identifier)? (TO | AS) identifier           # renamePart
    ;

secondaryIndex : UNIQUE? INDEX identifier? ALL? columnList indexOrder? ;

columnChange
    : SET DEFAULT value
    | DROP DEFAULT
    | (SET | DROP) NOT NULL
    | (SET DATA)? TYPE dataType typeAttribute* (USING expression)?
    | restart
    ;

restart : RESTART (WITH? integer)? ;

/** Only the engine knows which there are. */
privileges : ~(ON | TO | FROM | ';')+ ;

grantees
    : (TO | FROM) GROUP? identifier (',' GROUP? identifier)* (WITH GRANT OPTION)? (CASCADE | RESTRICT)?
    ;

sessionSetting
    : (SET SESSION)? DATABASE identifier
    | SET QUERY_BAND '=' value UPDATE? FOR (SESSION | TRANSACTION) VOLATILE?
    ;

setTimeZone : SET TIME ZONE (LOCAL | USER | zoneName) ;

ifExists : IF EXISTS ;

ifNotExists : IF NOT EXISTS ;

numbering
    : ((startWith | incrementBy | minValue | maxValue | cache | cycle | NO (MINVALUE | MAXVALUE)) ','?)*
    ;

startWith : START WITH? integer ;

incrementBy : INCREMENT BY? integer ;

minValue : MINVALUE integer ;

maxValue : MAXVALUE integer ;

cache : CACHE integer ;

cycle : NO? CYCLE ;

integer : ('+' | '-')? NUMBER ;
